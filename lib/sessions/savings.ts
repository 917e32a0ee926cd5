import type { Brain } from '@/lib/brain/brain';
import { sectionsOf } from '@/lib/brain/documents';
import type { SessionView } from '@/lib/contract/views/sessions';
import { findSection } from '@/lib/text/markdown';
import { countOnce, sumSizes } from './count-once';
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

/** Each gain is measured by counting the whole boot again, so it is what the meter will show. */
export function savingsOf(
  brain: Brain,
  all: ResolvedEntry[],
  candidates: ResolvedEntry[],
): Saving[] {
  const loaded = all.filter(({ wanted }) => wanted);
  const current = sumSizes(loaded.map(({ size }) => size)).tokens;
  return candidates
    .flatMap((resolved) => {
      const alternative = resolved.wanted && alternativeTo(brain, resolved);
      if (!alternative) return [];
      const pieces = loaded.map((each) => (each === resolved ? alternative.piece : each.piece));
      const tokens = current - sumSizes(countOnce(pieces)).tokens;
      const { layer, text: path } = resolved.entry;
      return tokens > 0 || alternative.with === null
        ? [{ ...alternative, layer, path, tokens }]
        : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
}
