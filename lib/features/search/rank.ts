import { truncate } from '@/lib/base/text/lines';
import { simplify } from '@/lib/base/text/spelling';

/** All three are simplified. */
export interface Candidate {
  name: string;
  summary: string;
  body: string;
}

/** Beyond this many, more occurrences hardly move a BM25 score. */
const MAX_COUNT = 16;
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const WORD_CHARACTER = /[a-z0-9]/;

/** Occurrences at the start of a word, so that results appear while a word is being typed. */
function occurrences(text: string, term: string): number {
  let count = 0;
  for (
    let at = text.indexOf(term);
    at !== -1 && count < MAX_COUNT;
    at = text.indexOf(term, at + 1)
  ) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1))) count++;
  }
  return count;
}

/**
 * BM25 over a scan of the text, with a bonus for the name and the summary. Candidates with more of
 * the terms come first. A scan needs no index to build, hold or filter by principal.
 */
export function rank<T extends Candidate>(candidates: T[], terms: string[]): T[] {
  const meanLength = candidates.reduce((sum, { body }) => sum + body.length, 1) / candidates.length;
  const scored = candidates.map((candidate) => ({ candidate, matched: 0, score: 0 }));

  for (const term of terms) {
    const counts = candidates.map(({ body }) => occurrences(body, term));
    const rarity = Math.log(1 + candidates.length / (1 + counts.filter(Boolean).length));
    for (const [index, entry] of scored.entries()) {
      const { name, summary, body } = entry.candidate;
      const count = counts[index] ?? 0;
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * body.length) / meanLength;
      const weight =
        (count * (SATURATION + 1)) / (count + SATURATION * length) +
        (name.includes(term) ? 3 + (2 * term.length) / name.length : 0) +
        (occurrences(summary, term) > 0 ? 1 : 0);
      if (weight > 0) entry.matched++;
      entry.score += rarity * weight;
    }
  }
  const whole = terms.join('');
  const isExact = ({ name }: Candidate) => Number(name.replace(/[^\p{L}\p{N}]/gu, '') === whole);
  return scored
    .filter(({ matched }) => matched > 0)
    .map((entry) => ({ ...entry, exact: isExact(entry.candidate) }))
    .sort((a, b) => b.exact - a.exact || b.matched - a.matched || b.score - a.score)
    .map(({ candidate }) => candidate);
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
