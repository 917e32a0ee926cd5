import { findSection } from '@/lib/base/markdown/markdown';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Summary } from '@/lib/contract/views/sessions';
import { pieceOf } from './resolve';

const SUMMARY_ANCHORS = ['boot-summary', 'summary', 'tl-dr', 'resume'];

/** The section that a boot can load in place of the whole file. */
export function summaryOf(brain: Brain, file: BrainFile): Summary | null {
  if (!MARKDOWN_FILE.test(file.path)) return null;
  const [section] = SUMMARY_ANCHORS.flatMap(
    (anchor) => findSection(sectionsOf(file), anchor) ?? [],
  );
  return section ? { anchor: section.anchor, piece: pieceOf(brain, file, section) } : null;
}
