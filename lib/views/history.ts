import type { Brain } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import type { ChangeSummary, ChangeView, History } from '@/lib/contract/views/history';
import type { Diff } from '@/lib/contract/write';
import type { ChangeRecord } from '@/lib/history/change';
import { planUndo } from '@/lib/history/undo';
import {
  seesChange,
  versionText,
  visibleChange,
  visibleFiles,
  wasKernel,
} from '@/lib/history/visibility';
import { withoutHidden } from '@/lib/policy/names';
import type { Viewer } from '@/lib/policy/viewer';
import { fold } from '@/lib/text/fold';
import { checkEdits } from '@/lib/write/check';
import { diffFor, tierDiff } from '@/lib/write/diff';
import { onPage, pageOf, type ViewRequest } from './view';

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
  const words = fold(query.get('q') ?? '').trim();
  const author = query.get('by');
  const visible = brain
    .history()
    .changes.filter((change) => seesChange(brain, viewer, change))
    .reverse();
  const found = visible.filter((change) => {
    if (!author && !words) return true;
    const { by, summary, paths } = summarize(brain, viewer, change);
    return (!author || by === author) && fold(`${summary} ${paths.join(' ')}`).includes(words);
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

export function diffsOf(brain: Brain, viewer: Viewer, change: ChangeRecord): Diff[] {
  if (change.tier) return [tierDiff(change.tier)];
  return visibleFiles(brain, viewer, change).flatMap(({ path, ...blobs }) => {
    const [before, after] = [versionText(brain, blobs.before), versionText(brain, blobs.after)];
    return wasKernel(viewer, path, [before, after])
      ? []
      : [diffFor(brain, viewer, path, before, after)];
  });
}

function undoRefusal(brain: Brain, viewer: Viewer, change: string): string | null {
  try {
    checkEdits({ brain, viewer }, planUndo({ brain, viewer }, { change }));
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function changeView({ brain, viewer, id }: ViewRequest): ChangeView {
  const change = visibleChange(brain, viewer, id);
  return {
    ...summarize(brain, viewer, change),
    diffs: diffsOf(brain, viewer, change),
    undoRefusal: undoRefusal(brain, viewer, id),
  };
}
