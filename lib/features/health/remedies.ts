import { mayEdit } from '@/lib/access/policy';
import type { Reader, Viewpoint } from '@/lib/access/viewer';
import { commandLine } from '@/lib/base/shell-quoting';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { CONSTITUTION } from '@/lib/brain/layer0';
import { isManifestPath, sessionIdOf } from '@/lib/brain/manifests';
import { stem } from '@/lib/brain/paths';
import { agentAt, rosterOf } from '@/lib/brain/roster';
import { unfiltered } from '@/lib/brain/unfiltered';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import { say, type Translatable } from '@/lib/contract/message';
import type { Finding } from '@/lib/contract/views/health';
import { isGuest } from './reach';
import { repairedText } from './repair';

type Remedy = Pick<Translatable<Finding>, 'place' | 'onDisk'>;

/** For the findings of other features that are about no file. */
const BY_CODE: Record<string, Remedy> = {
  halted: {
    onDisk: {
      text: say('health.if-brain-git-brings'),
      copy: commandLine('git', 'restore', '--source', 'HEAD', CONSTITUTION),
    },
  },
  gates_unreadable: {
    onDisk: { text: say('health.open-brain-compose-yml') },
  },
  view_not_built: {
    onDisk: {
      text: say('health.run-brains-folder'),
      copy: commandLine('brain', 'vue', '--construire'),
    },
  },
  version_drift: {
    onDisk: {
      text: say('health.once-kernel-synced-set'),
    },
  },
  cold_start: {
    onDisk: {
      text: say('health.add-what-session-lacked', {
        constitution: CONSTITUTION,
      }),
    },
  },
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

/** For a name in a tier's list of agents that is nobody's. */
function tierListFix(
  brain: Brain,
  { path, line }: Translatable<Finding>,
): Translatable<Finding['fix']> {
  const { file, tiers } = composeOf(brain);
  const tier = tiers.find(({ agents }) => agents.names.some((name) => name.line === line));
  if (!file || file.path !== path || !tier || tier.agents.all) return undefined;
  const value = tier.agents.names
    .filter((name) => name.line !== line || rosterOf(brain).find(name.text))
    .map(({ text }) => text);
  return {
    label: say('health.remove-the-name'),
    action: { type: 'gates.set', tier: tier.id, field: 'agents', value, revision: file.revision },
  };
}

function fixOf(
  { brain }: Viewpoint,
  finding: Translatable<Finding>,
  path: string,
): Translatable<Finding['fix']> {
  const whole = unfiltered(brain);
  const [seen, file] = [brain.file(path), whole.file(path)];
  if (finding.code === 'unknown_agent') return tierListFix(whole, finding);
  if (finding.code !== 'invalid_yaml' || !seen || !file || !repairedText(file, whole))
    return undefined;
  return {
    label: say('health.mend-the-yaml'),
    action: { type: 'health.fix', path, revision: seen.revision },
  };
}

function editOnDisk(path: string, line: number | undefined): Translatable<Finding['onDisk']> {
  return line
    ? {
        text: say('health.cosmos-cannot-write-change', {
          path,
          line,
        }),
      }
    : { text: say('health.cosmos-cannot-write-change-disk', { path }) };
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
