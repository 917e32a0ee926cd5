import { diffOf, diffsOf } from '@/lib/access/changes';
import { versionsOf } from '@/lib/access/outside';
import { notFound } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { firstOf } from '@/lib/base/lists';
import { simplify } from '@/lib/base/text/spelling';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import type { OutsideChange } from '@/lib/brain/outside';
import { say, type Translatable } from '@/lib/contract/message';
import type { ChangeSummary, ChangeView, History } from '@/lib/contract/views/history';
import { authorOf, describeOutside, findOutsideChange, outsideChangesOf } from './outside-changes';
import { overwrittenFor } from './overwritten';

const MOST_PATHS = 200;
const MOST_DIFFS = 30;

function summarize(brain: Brain, change: ChangeRecord): Translatable<ChangeSummary> {
  return {
    id: change.id,
    source: 'cosmos',
    by: change.by,
    at: change.at,
    paths: change.tier ? [change.tier.path] : change.files.map(({ path }) => path),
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

export function historyView({ brain, viewer, query }: ViewRequest): Translatable<History> {
  const words = simplify(query.get('q') ?? '').trim();
  const author = query.get('by');
  const matches = ({ summary, paths }: Translatable<ChangeSummary>) =>
    simplify(`${summary} ${paths.join(' ')}`).includes(words);
  const byAuthor = brain.history().changes(({ by }) => !author || by === author);
  const found = words
    ? firstOf(byAuthor, Infinity, (change) => matches(summarize(brain, change)))
    : byAuthor;
  const outside = query.get('outside') === '1' ? outsideChangesOf(brain) : [];
  const foundOutside = outside
    .filter((change) => !author || authorOf(change) === author)
    .filter((change) => !words || matches(summarizeOutside(change)));
  const page = pageOf(query, found.length + foundOutside.length, 50);

  function merged(): Translatable<ChangeSummary>[] {
    const end = page.offset + page.limit;
    const both = [
      ...found.slice(0, end).map((change) => summarize(brain, change)),
      ...foundOutside.slice(0, end).map(summarizeOutside),
    ];
    return both.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)).slice(page.offset, end);
  }

  const writers = brain.history().outlines();
  return {
    changes:
      foundOutside.length > 0
        ? merged()
        : onPage(found, page).map((change) => summarize(brain, change)),
    page,
    authors: [...new Set([...writers.map(({ by }) => by), ...outside.map(authorOf)])].sort(),
    overwritten: overwrittenFor({ brain, viewer }),
  };
}

function outsideView(reader: Reader, id: string): Translatable<ChangeView> {
  const change = findOutsideChange(reader.brain, id);
  if (!change) throw notFound('change');
  const shown = { ...change, files: change.files.slice(0, MOST_DIFFS) };
  return {
    ...summarizeOutside(change),
    diffs: versionsOf(reader, shown).map((versions) => diffOf(reader, versions)),
    undoRefusal: say('history.done-outside-cosmos-cannot'),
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
