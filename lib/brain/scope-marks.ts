import type { FrontMatter } from '@/lib/base/markdown/markdown';
import { memoize } from '@/lib/base/memoize';
import { keyword, resembles } from '@/lib/base/text/slips';

export type AgentZone = 'kernel' | 'project' | 'personal';

const ZONE_WORDS: [AgentZone, string[]][] = [
  ['kernel', ['kernel', 'noyau']],
  ['personal', ['personal', 'personnel', 'perso']],
  ['project', ['project', 'projet']],
];

/** The zone that a word was meant to name. */
export function zoneLike(word: string): AgentZone | undefined {
  if (word === 'kernel' || word === 'project' || word === 'personal') return word;
  return ZONE_WORDS.find(([, names]) => names.some((name) => resembles(word, name)))?.[0];
}

const isScopeKey = memoize((word) => resembles(word, 'scope') || keyword(word) === 'portee');

/**
 * Every zone that the front matter may be giving as a `scope`. This reads the words and not the
 * YAML, so that no slip in spelling, punctuation or indentation takes a file's protection away.
 */
export function scopeMarks(
  text: string,
  { start, bodyStart }: Pick<FrontMatter, 'start' | 'bodyStart'>,
): Set<AgentZone> {
  const marks = new Set<AgentZone>();
  const yaml = text.slice(start, bodyStart).replace(/(^|\s)#.*/g, '$1');
  // A key starts its line, or follows a bracket, a comma, or the dot or colon after `brain`.
  const pairs =
    /(?:^|[{,]|brain[.:])[^\p{L}\r\n{,]{0,80}(\p{L}{4,6})(?=[^\p{L}]{1,80}([\p{L}/_-]+(?:, ?\p{L}+){0,3}))/gimu;
  for (const [, key = '', values = ''] of yaml.matchAll(pairs)) {
    if (!isScopeKey(key)) continue;
    for (const value of values.split(',')) {
      // With a slash it is a folder, as in a claim's scope.
      const zone = value.includes('/') ? undefined : zoneLike(value);
      if (zone) marks.add(zone);
    }
  }
  return marks;
}
