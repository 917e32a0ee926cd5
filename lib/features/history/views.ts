import { diffsOf, seesChange, visibleChange, visibleFiles } from '@/lib/access/changes';
import { withoutHidden } from '@/lib/access/names';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Viewer } from '@/lib/access/viewer';
import { simplify } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import type { ChangeSummary, ChangeView, History } from '@/lib/contract/views/history';

function summarize(brain: Brain, viewer: Viewer, change: ChangeRecord): ChangeSummary {
  return {
    id: change.id,
    by: withoutHidden(brain, viewer, change.by),
    at: change.at,
    paths: change.tier
      ? [change.tier.path]
      : visibleFiles(brain, viewer, change).map(({ path }) => path),
    action: change.action,
    summary: withoutHidden(brain, viewer, change.summary),
    undoes: change.undoes ?? null,
    undoneBy: brain.history().undoneBy(change.id) ?? null,
  };
}

export function historyView({ brain, viewer, query }: ViewRequest): History {
  const words = simplify(query.get('q') ?? '').trim();
  const author = query.get('by');
  const visible = brain
    .history()
    .changes.filter((change) => seesChange(brain, viewer, change))
    .reverse();
  const found = visible.filter((change) => {
    if (!author && !words) return true;
    const { by, summary, paths } = summarize(brain, viewer, change);
    return (!author || by === author) && simplify(`${summary} ${paths.join(' ')}`).includes(words);
  });
  const page = pageOf(query, found.length, 50);
  const authors = [...new Set(visible.map(({ by }) => by))].map((by) =>
    withoutHidden(brain, viewer, by),
  );
  return {
    changes: onPage(found, page).map((change) => summarize(brain, viewer, change)),
    page,
    authors: [...new Set(authors)].sort(),
  };
}

export function changeView({ brain, viewer, id, rehearse }: ViewRequest): ChangeView {
  const change = visibleChange(brain, viewer, id);
  const undo = rehearse({ type: 'history.undo', change: id });
  return {
    ...summarize(brain, viewer, change),
    diffs: diffsOf(brain, viewer, change),
    undoRefusal: undo.ok ? null : undo.message,
  };
}
