/** Its three texts are simplified. */
export interface Candidate {
  /** Of two that match equally well, the later comes first. */
  time?: number;
  name: string;
  summary: string;
  body: string;
}

/** Beyond this many, more occurrences hardly move a BM25 score. */
export const MAX_COUNT = 16;
const WORD = /[\p{L}\p{N}]+/gu;
const WORD_CHARACTER = /[a-z0-9]/;
const PLAIN_WORD = /^[a-z0-9]+$/;
/** A posting is one number: a slot, then a bit for the summary, then the count in the body. */
const SLOT_SHIFT = 6;
const IN_SUMMARY = 32;
const COUNT = 31;
/** In scripts that put no space between words, a term can start anywhere in a run of letters. */
const ANYWHERE = '';

/** Occurrences at the start of a word, so that results appear while a word is being typed. */
export function occurrences(text: string, term: string): number {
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

/** An inverted index. It counts what `occurrences` would, without keeping or reading the bodies. */
export class WordIndex<T extends Candidate> {
  /** By slot. A candidate that was removed leaves a gap, until there are many. */
  candidates: (T | undefined)[] = [];
  lengths: number[] = [];
  totalLength = 0;
  private readonly slots = new Map<T, number>();
  private readonly postings = new Map<string, number[]>();
  private readonly byInitial = new Map<string, [word: string, postings: number[]][]>();

  get size(): number {
    return this.slots.size;
  }

  add(candidate: T): void {
    const { body, summary } = candidate;
    const slot = this.candidates.push(candidate) - 1;
    this.slots.set(candidate, slot);
    this.lengths.push(body.length);
    this.totalLength += body.length;
    for (const word of body.match(WORD) ?? []) this.post(word, slot, false);
    for (const word of summary.match(WORD) ?? []) this.post(word, slot, true);
  }

  remove(candidate: T): void {
    const slot = this.slots.get(candidate);
    if (slot === undefined) return;
    this.slots.delete(candidate);
    this.candidates[slot] = undefined;
    this.totalLength -= this.lengths[slot] ?? 0;
    if (this.candidates.length > 2 * this.size + 100) this.closeGaps();
  }

  /** Fills in, by slot, how often a term occurs in each body and whether it does in each summary. */
  count(term: string, inBody: Uint32Array, inSummary: Uint8Array): void {
    function take(postings: number[], times: number): void {
      for (const posting of postings) {
        const slot = posting >> SLOT_SHIFT;
        inBody[slot] = (inBody[slot] ?? 0) + (posting & COUNT) * times;
        if (posting & IN_SUMMARY) inSummary[slot] = 1;
      }
    }
    for (const [word, postings] of this.byInitial.get(term.charAt(0)) ?? [])
      if (word.startsWith(term)) take(postings, 1);
    for (const [word, postings] of this.byInitial.get(ANYWHERE) ?? []) {
      const times = occurrences(word, term);
      if (times > 0) take(postings, times);
    }
  }

  private post(word: string, slot: number, inSummary: boolean): void {
    const postings = this.postings.get(word) ?? this.enter(word, []);
    if ((postings.at(-1) ?? -1) >> SLOT_SHIFT !== slot) postings.push(slot << SLOT_SHIFT);
    const last = postings.length - 1;
    const posting = postings[last] ?? 0;
    if (inSummary) postings[last] = posting | IN_SUMMARY;
    else if ((posting & COUNT) < MAX_COUNT) postings[last] = posting + 1;
  }

  private enter(word: string, postings: number[]): number[] {
    const initial = PLAIN_WORD.test(word) ? word.charAt(0) : ANYWHERE;
    const words = this.byInitial.get(initial) ?? [];
    words.push([word, postings]);
    this.byInitial.set(initial, words);
    this.postings.set(word, postings);
    return postings;
  }

  private closeGaps(): void {
    const { candidates, lengths } = this;
    const words = [...this.postings];
    this.candidates = candidates.filter((candidate) => candidate !== undefined);
    this.lengths = lengths.filter((_length, slot) => candidates[slot]);
    this.candidates.forEach((candidate, slot) => candidate && this.slots.set(candidate, slot));
    const newSlots = candidates.map((candidate) => candidate && this.slots.get(candidate));
    this.postings.clear();
    this.byInitial.clear();
    for (const [word, postings] of words) {
      const kept = postings.flatMap((posting) => {
        const slot = newSlots[posting >> SLOT_SHIFT];
        return slot === undefined ? [] : (slot << SLOT_SHIFT) | (posting & (IN_SUMMARY | COUNT));
      });
      if (kept.length > 0) this.enter(word, kept);
    }
  }
}
