import type { Piece, SessionEntry, SessionView } from '@/lib/contract/views/sessions';
import { groupBy, sumOf } from '../lists';
import { countOnce, sumSizes } from './count-once';

/** The engine and the browser each put it into words. */
export type Saving = Omit<SessionView['savings'][number], 'text'> & {
  /** The section to load alone. Null when the entry is loaded already, and only has to go. */
  anchor: string | null;
};

export type WeighedEntry = Pick<
  SessionEntry,
  'path' | 'piece' | 'summary' | 'loaded' | 'bytes' | 'tokens'
> & { layer: string; flags: Pick<SessionEntry['flags'][number], 'code'>[] };

function alternativeTo(
  { layer, path, bytes, flags, summary }: WeighedEntry,
  sameFile: WeighedEntry[],
): Pick<Saving, 'with' | 'piece' | 'anchor'> | undefined {
  if (bytes === 0 && flags.some(({ code }) => code === 'duplicate')) {
    return { with: null, piece: null, anchor: null };
  }
  if (!summary) return undefined;
  const { anchor, piece } = summary;
  const pointer = `${path}#${anchor}`;
  const listed = sameFile.some((other) => other.layer === layer && other.path === pointer);
  return listed ? { with: null, piece: null, anchor } : { with: pointer, piece, anchor };
}

function gain(entry: WeighedEntry, replacement: Piece | null, sameFile: WeighedEntry[]): number {
  if (entry.bytes === 0) return 0;
  const pieces = sameFile.map((each) => (each === entry ? replacement : each.piece));
  const before = sumOf(sameFile, ({ tokens }) => tokens);
  return before - sumSizes(countOnce(pieces)).tokens;
}

/**
 * Best first. Each gain is measured by counting its file's entries again, so it is what the meter
 * will show. The browser runs this too, on the manifest as its draft leaves it.
 */
export function savingsOf<Entry extends WeighedEntry>(
  entries: Entry[],
  mayOffer: (entry: Entry) => boolean = () => true,
): Saving[] {
  const loaded = entries.filter((entry) => entry.loaded && entry.piece);
  const byFile = groupBy(loaded, ({ piece }) => piece?.file);
  return loaded
    .filter(mayOffer)
    .flatMap((entry) => {
      const sameFile = byFile.get(entry.piece?.file) ?? [];
      const alternative = alternativeTo(entry, sameFile);
      if (!alternative) return [];
      const tokens = gain(entry, alternative.piece, sameFile);
      const tidies = entry.bytes === 0 && alternative.with === null;
      return tokens > 0 || tidies
        ? [{ ...alternative, layer: entry.layer, path: entry.path, tokens }]
        : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
}
