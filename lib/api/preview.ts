import { diffsFor, tierDiff } from '@/lib/access/diffs';
import { seesPath } from '@/lib/access/hidden-claims';
import { withNewAgents } from '@/lib/access/new-agents';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import type { WriteContext } from '@/lib/access/viewer';
import { editedFile } from '@/lib/brain/overlay';
import { summaryOf, type FileEdit, type Plan } from '@/lib/brain/plan';
import type { Translatable } from '@/lib/contract/message';
import type { WriteRequest, WriteSuccess } from '@/lib/contract/write';
import { effectsOf } from './effects';
import { schemaDiagnostics } from './guards';

export function isUndoable({ edits = [], tier }: Plan): boolean {
  return tier !== undefined || edits.some(({ privileged }) => !privileged);
}

/** The answer to a dry run. It holds no `result`: a task's packet is only for who really takes it. */
export function previewOf(
  context: WriteContext,
  plan: Plan,
  simulate?: WriteRequest['simulate'],
): Translatable<WriteSuccess> {
  const { brain, viewer } = context;
  if (plan.refusal) throw plan.refusal;
  const shown = (plan.edits ?? []).filter(
    ({ path, wholeAgent }) => wholeAgent || seesPath(context, path),
  );
  const judged = withNewAgents(context, shown).brain;
  const differs = ({ path, text }: FileEdit) => text !== (brain.file(path)?.text ?? null);
  const changes =
    !!plan.claim ||
    !!plan.edits?.some((edit) => differs(edit) || edit.encoding) ||
    !!plan.appends?.some(({ records }) => records.length > 0);
  const versions = shown
    .filter(differs)
    .map(({ path, text }) => ({ path, before: brain.file(path)?.text ?? null, after: text }));
  const diagnostics = shown.flatMap((edit) => {
    const file = editedFile(brain, edit);
    return visibleDiagnostics(context, schemaDiagnostics(brain, file), file);
  });
  return {
    ok: true,
    change: null,
    summary: summaryOf(plan, changes),
    undoable: changes && isUndoable(plan),
    path: shown[0]?.path,
    diffs: plan.tier ? [tierDiff(plan.tier)] : diffsFor(judged, viewer, versions),
    effects: effectsOf(context, plan, simulate),
    diagnostics,
  };
}
