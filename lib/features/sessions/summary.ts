import { findSection, type Section } from '@/lib/base/markdown/markdown';
import { parseAgent } from '@/lib/brain/agent';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import type { Summary } from '@/lib/contract/views/sessions';
import { pieceOf } from './resolve';

const SUMMARY_ANCHORS = ['boot-summary', 'summary', 'tl-dr', 'resume'];

const GLOSSARY = /glossa|vocabul|lexi(con|que)|terminolog/i;

/**
 * In a glossary, or among many other headings, "boot-summary" names a subject. A note's own summary
 * is the first or the last section of its level. An agent's may be anywhere.
 */
function summarises(file: BrainFile, section: Section): boolean {
  if (parseAgent(file)) return true;
  const sections = sectionsOf(file);
  if (GLOSSARY.test(`${stem(file.path)} ${sections[0]?.title}`)) return false;
  const peers = sections.filter(({ level }) => level === section.level);
  return section === peers[0] || section === peers.at(-1);
}

/** The section that a boot can load in place of the whole file. */
export function summaryOf(brain: Brain, file: BrainFile): Summary | null {
  if (!MARKDOWN_FILE.test(file.path)) return null;
  const section = SUMMARY_ANCHORS.flatMap(
    (anchor) => findSection(sectionsOf(file), anchor) ?? [],
  ).find((each) => summarises(file, each));
  return section ? { anchor: section.anchor, piece: pieceOf(brain, file, section) } : null;
}
