import { diffsOf } from '@/lib/access/changes';
import { notFound } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import { firstOf } from '@/lib/base/lists';
import { simplify } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import type { ChangeSummary, ChangeView, History } from '@/lib/contract/views/history';

function summarize(brain: Brain, change: ChangeRecord): ChangeSummary {
  return {
    id: change.id,
    by: change.by,
    at: change.at,
    paths: change.tier ? [change.tier.path] : change.files.map(({ path }) => path),
    action: change.action,
    summary: change.summary,
    undoes: change.undoes ?? null,
    undoneBy: brain.history().undoneBy(change.id) ?? null,
  };
}

export function historyView({ brain, query }: ViewRequest): History {
  const words = simplify(query.get('q') ?? '').trim();
  const author = query.get('by');
  const byAuthor = brain.history().changes(({ by }) => !author || by === author);
  const found = words
    ? firstOf(byAuthor, Infinity, (change) => {
        const { summary, paths } = summarize(brain, change);
        return simplify(`${summary} ${paths.join(' ')}`).includes(words);
      })
    : byAuthor;
  const page = pageOf(query, found.length, 50);

  return {
    changes: onPage(found, page).map((change) => summarize(brain, change)),
    page,
    authors: [
      ...new Set(
        brain
          .history()
          .outlines()
          .map(({ by }) => by),
      ),
    ].sort(),
  };
}

export function changeView({ brain, viewer, id, rehearse }: ViewRequest): ChangeView {
  const change = brain.history().find(id);
  if (!change) throw notFound('change');
  const undo = rehearse({ type: 'history.undo', change: id });
  return {
    ...summarize(brain, change),
    diffs: diffsOf({ brain, viewer }, change),
    undoRefusal: undo.ok ? null : undo.message,
  };
}
