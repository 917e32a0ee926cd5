import { mayEdit } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import { commandLine } from '@/lib/base/shell-quoting';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { CONSTITUTION } from '@/lib/brain/layer0';
import { isManifestPath, sessionIdOf } from '@/lib/brain/manifests';
import { stem } from '@/lib/brain/paths';
import { agentAt } from '@/lib/brain/roster';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import { say, type Translatable } from '@/lib/contract/message';
import type { Finding } from '@/lib/contract/views/health';
import { isGuest } from './reach';
import { fixOf } from './seen-health';

type Remedy = Pick<Translatable<Finding>, 'place' | 'onDisk'>;

/** For the findings of other features that are about no file. */
const BY_CODE: Record<string, Remedy> = {
  halted: {
    onDisk: {
      text: say('health.halted-remedy'),
      copy: commandLine('git', 'restore', '--source', 'HEAD', CONSTITUTION),
    },
  },
  gates_unreadable: { onDisk: { text: say('health.gates-unreadable-remedy') } },
  view_not_built: {
    onDisk: {
      text: say('health.run-command-remedy'),
      copy: commandLine('brain', 'vue', '--construire'),
    },
  },
  version_drift: { onDisk: { text: say('health.version-drift-remedy') } },
  cold_start: { onDisk: { text: say('health.cold-start-remedy', { constitution: CONSTITUTION }) } },
  database_unreadable: { place: { kind: 'state', id: '' } },
  database_settings: { place: { kind: 'state', id: '' } },
};

function placeOf(brain: Brain, path: string): Finding['place'] {
  const agent = agentAt(brain, path);
  if (agent) return { kind: 'agent', id: agent.id };
  if (isManifestPath(brain, path)) return { kind: 'session', id: sessionIdOf(path) };
  if (isWorkflowPath(path)) return { kind: 'workflow', id: stem(path) };
  return composeOf(brain).file?.path === path
    ? { kind: 'gates', id: '' }
    : { kind: 'file', id: path };
}

function editOnDisk(path: string, line: number | undefined): Translatable<Finding['onDisk']> {
  return {
    text: line
      ? say('health.edit-line-on-disk', { path, line })
      : say('health.edit-on-disk', { path }),
  };
}

/** Adds the button, the place or the step on disk that the check itself did not give. */
export function withRemedy(reader: Reader, finding: Translatable<Finding>): Translatable<Finding> {
  const { brain, viewer } = reader;
  const { code, path, line } = finding;
  const file = path === undefined ? undefined : brain.file(path);
  const editable = !!file && !file.problem && mayEdit(brain, viewer, file.path);
  const mended: Translatable<Finding> = file
    ? {
        ...finding,
        place: finding.place ?? placeOf(brain, file.path),
        fix: finding.fix ?? (editable ? fixOf(reader, finding, file.path) : undefined),
      }
    : { ...(path === undefined && BY_CODE[code]), ...finding };
  if (isGuest(viewer)) return { ...mended, onDisk: undefined };
  if (editable || path === undefined) return mended;
  return { ...mended, onDisk: mended.onDisk ?? editOnDisk(file?.realPath ?? path, line) };
}
