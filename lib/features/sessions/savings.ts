import { findSection } from '@/lib/base/markdown/markdown';
import { countOnce, sumSizes } from '@/lib/base/text/count-once';
import type { Brain } from '@/lib/brain/brain';
import { sectionsOf } from '@/lib/brain/documents';
import type { SessionView } from '@/lib/contract/views/sessions';
import { pieceOf, type ResolvedEntry } from './resolve';

type Saving = SessionView['savings'][number];

const SUMMARY_ANCHORS = ['boot-summary', 'summary', 'tl-dr', 'resume'];

function alternativeTo(
  brain: Brain,
  resolved: ResolvedEntry,
): Pick<Saving, 'with' | 'piece' | 'text'> | undefined {
  const { entry, file, size, flags } = resolved;
  if (!file) return undefined;
  if (size.bytes === 0 && flags.some(({ code }) => code === 'duplicate')) {
    return { with: null, piece: null, text: `Remove ${entry.text}, which is loaded already` };
  }
  if (entry.anchor || entry.text.includes('{')) return undefined;
  const summary = SUMMARY_ANCHORS.flatMap(
    (anchor) => findSection(sectionsOf(file), anchor) ?? [],
  )[0];
  return (
    summary && {
      with: `${entry.text}#${summary.anchor}`,
      piece: pieceOf(brain, file, summary),
      text: `Load #${summary.anchor} of ${entry.text} alone`,
    }
  );
}

/** Each gain is measured by counting its file's entries again, so it is what the meter will show. */
export function savingsOf(
  brain: Brain,
  all: ResolvedEntry[],
  candidates: ResolvedEntry[],
): Saving[] {
  const loadedByFile = new Map<string | undefined, ResolvedEntry[]>();
  for (const each of all.filter(({ wanted }) => wanted)) {
    const same = loadedByFile.get(each.piece?.file);
    if (same) same.push(each);
    else loadedByFile.set(each.piece?.file, [each]);
  }
  function gain(resolved: ResolvedEntry, replacement: Saving['piece']): number {
    if (!replacement) return resolved.size.tokens;
    const loaded = loadedByFile.get(resolved.piece?.file) ?? [];
    const pieces = loaded.map((each) => (each === resolved ? replacement : each.piece));
    return sumSizes(loaded.map(({ size }) => size)).tokens - sumSizes(countOnce(pieces)).tokens;
  }
  return candidates
    .flatMap((resolved) => {
      const alternative = resolved.wanted && alternativeTo(brain, resolved);
      if (!alternative) return [];
      const tokens = gain(resolved, alternative.piece);
      const { layer, text: path } = resolved.entry;
      return tokens > 0 || alternative.with === null
        ? [{ ...alternative, layer, path, tokens }]
        : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
}
