import { mayEdit } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { removeAt } from '@/lib/base/yaml/edit';
import type { Brain } from '@/lib/brain/brain';
import { editConfig } from '@/lib/brain/config';
import { isManifestPath, sessionIdOf, sessionsOf } from '@/lib/brain/manifests';
import { overlay } from '@/lib/brain/overlay';
import { stem } from '@/lib/brain/paths';
import { inform, type FileEdit, type Plan } from '@/lib/brain/plan';
import { isSwitchedOn } from '@/lib/brain/public-facts';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import { say, type Text } from '@/lib/contract/message';
import { withoutThreshold } from '@/lib/features/sessions/threshold-action';

interface Leftover {
  edit: FileEdit;
  effect: Text;
}

function leftoverOf(brain: Brain, plan: Plan, { path, text }: FileEdit): Leftover | undefined {
  const deleted = text === null;
  // The workflow that last had this name may have been deleted outside Cosmos.
  const created = !brain.file(path) && !plan.undoes;
  if (isWorkflowPath(path) && (deleted || created) && isSwitchedOn(brain, 'schedule', stem(path))) {
    const id = stem(path);
    return {
      edit: editConfig(overlay(brain, plan.edits ?? []), (config) =>
        removeAt(config, ['schedules', id]),
      ),
      effect: say('api.effect-schedule-off', { id }),
    };
  }
  if (!deleted || !isManifestPath(brain, path)) return undefined;
  const id = sessionIdOf(path);
  const after = overlay(brain, plan.edits ?? []);
  const [edit] = sessionsOf(after).has(id) ? [] : withoutThreshold(after, id);
  return edit && { edit, effect: say('api.effect-threshold-removed', { id }) };
}

/**
 * A schedule's switch and a session's threshold are kept by name in other files. They go with what
 * they belong to, by whichever write that goes, or the next thing of that name would inherit them.
 */
export function withoutLeftovers({ brain, viewer }: WriteContext, original: Plan): Plan {
  return (original.edits ?? []).reduce((plan, cause) => {
    const leftover = leftoverOf(brain, plan, cause);
    if (!leftover) return plan;
    const { edit, effect } = leftover;
    const others = (plan.edits ?? []).filter(({ path }) => path !== edit.path);
    return {
      ...plan,
      edits: [...others, { ...edit, privileged: !mayEdit(brain, viewer, edit.path) || undefined }],
      effects: [...(plan.effects ?? []), inform(effect)],
    };
  }, original);
}
