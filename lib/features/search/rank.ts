import { truncate } from '@/lib/base/text/lines';
import { simplify } from '@/lib/base/text/spelling';
import { MAX_COUNT, occurrences, type Candidate, type WordIndex } from './word-index';

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const PUNCTUATION = String.raw`[^\p{L}\p{N}]*`;

interface Ranked<T> {
  candidate: T;
  /** How many of the terms it has, and one more if they are its whole name. */
  matched: number;
  score: number;
}

/** Equals go by their time and then their summary, so that the order does not depend on when each was indexed. */
function isBetter(candidate: Candidate, matched: number, score: number, other: Ranked<Candidate>) {
  if (matched !== other.matched) return matched > other.matched;
  if (score !== other.score) return score > other.score;
  const later = (candidate.time ?? 0) - (other.candidate.time ?? 0);
  return later === 0 ? candidate.summary < other.candidate.summary : later > 0;
}

/**
 * The best of an index and of `others`, which are scanned: BM25, with a bonus for the name and the
 * summary. Candidates with more of the terms come first.
 */
export function rank<T extends Candidate>(
  index: WordIndex<T>,
  others: T[],
  terms: string[],
  limit: number,
): T[] {
  const candidates = index.candidates.concat(others);
  const lengths = index.lengths.concat(others.map(({ body }) => body.length));
  const total = index.size + others.length;
  const meanLength =
    others.reduce((sum, { body }) => sum + body.length, index.totalLength + 1) / total;
  const slots = candidates.length;
  const [scores, matches, inNames] = [
    new Float64Array(slots),
    new Uint8Array(slots),
    new Uint8Array(slots),
  ];
  const [counts, inSummary] = [new Uint32Array(slots), new Uint8Array(slots)];

  for (const term of terms) {
    index.count(term, counts.fill(0), inSummary.fill(0));
    for (const [at, { body, summary }] of others.entries()) {
      counts[index.candidates.length + at] = occurrences(body, term);
      inSummary[index.candidates.length + at] = Math.min(1, occurrences(summary, term));
    }
    let holders = 0;
    for (let slot = 0; slot < slots; slot++) if (counts[slot] && candidates[slot]) holders++;
    const rarity = Math.log(1 + total / (1 + holders));
    for (let slot = 0; slot < slots; slot++) {
      const name = candidates[slot]?.name;
      if (name === undefined) continue;
      const count = Math.min(counts[slot] ?? 0, MAX_COUNT);
      const inName = name.includes(term);
      if (!count && !inName && !inSummary[slot]) continue;
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[slot] ?? 0)) / meanLength;
      const weight =
        (count * (SATURATION + 1)) / (count + SATURATION * length) +
        (inName ? 3 + (2 * term.length) / name.length : 0) +
        (inSummary[slot] ?? 0);
      matches[slot] = (matches[slot] ?? 0) + 1;
      scores[slot] = (scores[slot] ?? 0) + rarity * weight;
      if (inName) inNames[slot] = (inNames[slot] ?? 0) + 1;
    }
  }

  let wholeName: RegExp | undefined;
  const isWhole = (name: string) =>
    (wholeName ??= new RegExp(['^', ...terms.join(''), '$'].join(PUNCTUATION), 'u')).test(name);
  const best: Ranked<T>[] = [];
  for (let slot = 0; slot < slots; slot++) {
    const candidate = candidates[slot];
    if (!candidate || !matches[slot]) continue;
    const isExact = inNames[slot] === terms.length && isWhole(candidate.name);
    const [matched, score] = [(matches[slot] ?? 0) + Number(isExact), scores[slot] ?? 0];
    const last = best[limit - 1];
    if (last && !isBetter(candidate, matched, score, last)) continue;
    const at = best.findIndex((other) => isBetter(candidate, matched, score, other));
    best.splice(at === -1 ? best.length : at, 0, { candidate, matched, score });
    if (best.length > limit) best.pop();
  }
  return best.map(({ candidate }) => candidate);
}

/** The line that holds the most terms; of equals, the longest, which is seldom a mere key. */
export function excerpt(text: string, terms: string[]): string {
  let best = { line: '', score: 0, at: 0 };
  for (const line of text.split('\n')) {
    const simplified = simplify(line);
    const found = terms.map((term) => simplified.indexOf(term)).filter((at) => at !== -1);
    const score = found.length * 100 + Math.min(line.trim().length, 80);
    if (score > best.score) best = { line, score, at: found[0] ?? 0 };
  }
  const from = Math.max(0, best.at - 60);
  const shown = best.line
    .slice(from)
    .replace(/^[\s#>*-]+/, '')
    .replace(/\*\*|`/g, '')
    .replace(/\s+/g, ' ');
  return truncate(from > 0 ? `…${shown}` : shown, 180).trim();
}
