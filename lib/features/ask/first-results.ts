import { hostOf } from '@/lib/access/kept-words';
import { seenBy, seenByAnyAgent } from '@/lib/access/seen-brain';
import type { Reader } from '@/lib/access/viewer';
import { guidanceOf, noteOf } from '@/lib/brain/runs/guidance';
import { isQuestion } from '@/lib/brain/runs/questions';
import { search, type SearchOptions } from '@/lib/features/search/search';
import type { Finder } from '@/lib/features/workflows/tasks/claim-task';

const OF_EACH_KIND = 6;
const PATIENCE_MS = 2000;
const LONGEST_QUERY = 1000;

/** What the worker's own search would find first, for a question or for its newest follow-up. */
export const firstResults: Finder = (brain, run) => {
  if (!isQuestion(run)) return undefined;
  const followUp = guidanceOf(run).at(-1);
  const question = [followUp && noteOf(brain, run, followUp.event), run.inputs?.task].join(' ');
  const usual = { limit: OF_EACH_KIND, withLedgers: false, patienceMs: PATIENCE_MS };
  const find = (reader: Reader, options: Partial<SearchOptions>) =>
    search(reader, question.slice(0, LONGEST_QUERY), { ...usual, ...options }).results;
  const files = find(seenByAnyAgent(brain), { withSaid: false });
  // A time leaves only what was said, which the worker's key finds once it holds the task.
  const said = find(seenBy(hostOf(brain)), { filter: { from: 0 } });
  return [
    ...files.flatMap(({ path, passage }) => (path ? { path, passage } : [])),
    ...said.flatMap(({ id, turn, at, passage }) =>
      turn === undefined ? [] : { session: id, at, passage },
    ),
  ];
};
