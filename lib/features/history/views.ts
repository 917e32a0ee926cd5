import { LRUCache } from 'lru-cache';
import { diffOf, diffsOf } from '@/lib/access/changes';
import { versionsOf } from '@/lib/access/outside';
import { notFound } from '@/lib/access/policy';
import { overwrittenFor } from '@/lib/access/records/seen-overwritten';
import { findableWords } from '@/lib/access/redaction';
import { uncountedPage, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { firstOf } from '@/lib/base/lists';
import { wordsIn } from '@/lib/base/search/words';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import { changeFinder } from '@/lib/brain/change-walk';
import { derive } from '@/lib/brain/derive';
import type { OutsideChange } from '@/lib/brain/outside';
import { say, type Translatable } from '@/lib/contract/message';
import type { ChangeSummary, ChangeView, History } from '@/lib/contract/views/history';
import { matcherOf } from '@/lib/features/search/matcher';
import { authorOf, describeOutside, findOutsideChange, outsideChangesOf } from './outside-changes';

const MOST_PATHS = 200;
const MOST_DIFFS = 30;
const MOST_SEARCHES = 10;
const PAGE_SIZE = 50;

const pathsOf = ({ tier, files }: ChangeRecord) =>
  tier ? [tier.path] : files.map(({ path }) => path);

function summarize(brain: Brain, change: ChangeRecord): Translatable<ChangeSummary> {
  return {
    id: change.id,
    source: 'cosmos',
    by: change.by,
    at: change.at,
    paths: pathsOf(change),
    action: change.action,
    summary: change.summary,
    undoes: change.undoes ?? null,
    undoneBy: brain.history().undoneBy(change.id) ?? null,
  };
}

function summarizeOutside(change: OutsideChange): Translatable<ChangeSummary> {
  return {
    id: change.id,
    source: change.source,
    by: authorOf(change),
    at: iso(change.at),
    paths: change.files.slice(0, MOST_PATHS).map(({ path }) => path),
    action: change.source,
    summary: describeOutside(change),
    undoes: null,
    undoneBy: null,
  };
}

type Described = Pick<Translatable<ChangeSummary>, 'summary' | 'paths'>;

/** `?q=`. A summary is found by the words that the viewer reads. */
function searchOf({ query, viewer, catalogue }: ViewRequest) {
  const words = (query.get('q') ?? '').trim();
  const { matches, needs } = matcherOf(words);
  function finds({ summary, paths }: Described): boolean {
    const text = catalogue.translate(() => `${summary}`);
    return matches([...findableWords(viewer, text), ...paths.flatMap((path) => wordsIn(path))]);
  }
  return { words, needs, finds };
}

const findersOf = derive(
  () => new LRUCache<string, ReturnType<typeof changeFinder>>({ max: MOST_SEARCHES }),
);

function finderFor(
  { brain, catalogue }: ViewRequest,
  author: string | null,
  { words, needs, finds }: ReturnType<typeof searchOf>,
) {
  const key = JSON.stringify([author, words, catalogue.language]);
  const isFound = (change: ChangeRecord) => !words || finds({ ...change, paths: pathsOf(change) });
  const filter = { author: author ? [author] : undefined, words: needs };
  const finder = findersOf(brain).get(key) ?? changeFinder(brain, filter, PAGE_SIZE + 1, isFound);
  findersOf(brain).set(key, finder);
  return finder;
}

export function historyView(request: ViewRequest): Translatable<History> {
  const { brain, query } = request;
  const author = query.get('by');
  const search = searchOf(request);
  const findWrites = finderFor(request, author, search);
  const outside = query.get('outside') === '1' ? outsideChangesOf(brain) : [];
  const isFound = (change: OutsideChange) =>
    (!author || authorOf(change) === author) &&
    (!search.words || search.finds(summarizeOutside(change)));
  function find(most: number) {
    const found = [
      ...findWrites(most).map((change) => summarize(brain, change)),
      ...firstOf(outside, most, isFound).map(summarizeOutside),
    ];
    return outside.length > 0 ? found.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)) : found;
  }
  // To count every change, the gate would have to judge them all.
  const { items, page } = uncountedPage(query, find, PAGE_SIZE);
  return {
    changes: items,
    page,
    authors: [...new Set([...brain.history().authors(), ...outside.map(authorOf)])].sort(),
    overwritten: overwrittenFor(request),
  };
}

function outsideView(reader: Reader, id: string): Translatable<ChangeView> {
  const change = findOutsideChange(reader.brain, id);
  if (!change) throw notFound('change');
  const shown = { ...change, files: change.files.slice(0, MOST_DIFFS) };
  return {
    ...summarizeOutside(change),
    diffs: versionsOf(reader, shown).map((versions) => diffOf(reader, versions)),
    undoRefusal: say('history.undo-refused-outside'),
  };
}

export function changeView({ brain, viewer, id, rehearse }: ViewRequest): Translatable<ChangeView> {
  const change = brain.history().find(id);
  if (!change) return outsideView({ brain, viewer }, id);
  const undo = rehearse({ type: 'history.undo', change: id });
  return {
    ...summarize(brain, change),
    diffs: diffsOf({ brain, viewer }, change),
    undoRefusal: undo.ok ? null : undo.message,
  };
}
