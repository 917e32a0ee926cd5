import { visibleDiagnostics } from '@/lib/policy/names';
import { mayRead } from '@/lib/policy/policy';
import type { WriteSuccess } from '@/lib/contract/write';
import { diffFor, tierDiff } from './diff';
import { effectsOf } from './effects';
import { schemaDiagnostics } from './guards';
import { editedFile } from './overlay';
import type { Plan, WriteContext } from './plan';

export function isUndoable({ edits = [], tier }: Plan): boolean {
  return tier !== undefined || edits.some(({ declared }) => !declared);
}

/** The answer to a dry run. It holds no `result`: a task's packet is only for who really takes it. */
export function previewOf(context: WriteContext, plan: Plan): WriteSuccess {
  const { brain, viewer } = context;
  if (plan.refusal) throw plan.refusal;
  const shown = (plan.edits ?? []).filter(({ path }) => mayRead(brain, viewer, path));
  const diffs = shown
    .filter(({ path, text }) => text !== (brain.file(path)?.text ?? null))
    .map(({ path, text }) => diffFor(brain, viewer, path, brain.file(path)?.text ?? null, text));
  const diagnostics = shown.flatMap((edit) => schemaDiagnostics(brain, editedFile(brain, edit)));
  return {
    ok: true,
    change: null,
    summary: plan.summary,
    undoable: isUndoable(plan),
    path: shown[0]?.path,
    diffs: plan.tier ? [tierDiff(plan.tier)] : diffs,
    effects: effectsOf(context, plan),
    diagnostics: visibleDiagnostics(brain, viewer, diagnostics),
  };
}
