import { classOf } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { commandLine } from '@/lib/base/shell-quoting';
import { isStaleInView, viewPathOfSource } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { warning } from '@/lib/brain/documents';
import { overlay } from '@/lib/brain/overlay';
import { warn, type Plan } from '@/lib/brain/plan';
import { generationOf } from '@/lib/brain/public-facts';
import { ON_BRANCH } from '@/lib/brain/row';
import { claimsWhere } from '@/lib/brain/stored-claims';
import { say } from '@/lib/contract/message';
import type { Effect } from '@/lib/contract/write';
import {
  backlogsOf,
  editedBacklogs,
  indexTrouble,
  type Backlog,
} from '@/lib/features/projects/backlog-index';
import type { Observation } from './observation';
import { isGuest } from './reach';
import { rootEntriesOf, undeclaredFindings } from './root-entries';

// What `brain doctor`, CORTEX 3's own check, would refuse and Cosmos may not mend.

function indexFindings(brain: Brain, backlogs: readonly Backlog[]): Observation[] {
  const tool = 'brain-engine/doctor/index_backlog.py';
  return backlogs.flatMap((backlog) => {
    const trouble = indexTrouble(brain, backlog);
    if (!trouble || classOf(brain, backlog.path) === 'private') return [];
    const copy = commandLine('python3', tool, '--brain', '.', '--projet', backlog.id, '--ecrire');
    const onDisk = { text: say('health.run-command-remedy'), copy };
    return { ...warning('backlog_index', trouble), subject: backlog.path, onDisk };
  });
}

function viewFindings(brain: Brain, entries: readonly BrainFile[]): Observation[] {
  return entries
    .filter((entry) => isStaleInView(brain, entry))
    .map(({ path }) => ({
      ...warning('stale_agent_view', say('health.stale-agent-view', { path })),
      subject: path,
      onDisk: {
        text: say('health.stale-agent-view-remedy'),
        copy: commandLine('brain', 'vue', '--construire'),
      },
    }));
}

const MINUTES_OPEN = {
  dolt: 'TIMESTAMPDIFF(MINUTE, opened_at, closed_at)',
  sqlite: '(unixepoch(closed_at) - unixepoch(opened_at)) / 60',
};

/** Earlier releases of Cosmos left these when they released a claim. */
function durationFindings(brain: Brain): Observation[] {
  const { store } = brain.database();
  if (!store) return [];
  // In English: SQL.
  const where = `isEnded AND NOT isInFile AND row ->> 'duration_min' IS NULL
    AND row ->> 'status' = 'closed' AND row ->> ? IS NULL`;
  const count = claimsWhere(brain, { where, values: [`$."${ON_BRANCH}"`] }).length;
  if (count === 0) return [];
  // In English: SQL.
  const copy = `UPDATE claims SET duration_min = COALESCE(${MINUTES_OPEN[store.kind]}, 0) WHERE status = 'closed' AND duration_min IS NULL;`;
  const onDisk = { text: say('health.claim-duration-remedy'), copy };
  return [{ ...warning('claim_duration', say('health.claim-duration', { count })), onDisk }];
}

export const cortexFindingsOf = derive((brain) =>
  generationOf(brain).hasOwnDoctor
    ? [
        ...viewFindings(brain, brain.under('agents')),
        ...indexFindings(brain, backlogsOf(brain)),
        ...undeclaredFindings(brain, rootEntriesOf(brain)),
        ...durationFindings(brain),
      ]
    : [],
);

/** Tells the review what a write leaves for the owner to do on disk. A guest has no disk to do it on. */
export function withCortexWarnings({ brain, viewer }: WriteContext, plan: Plan): Plan {
  if (isGuest(viewer) || !generationOf(brain).hasOwnDoctor) return plan;
  const { edits = [], appends = [], effects = [] } = plan;
  const after = overlay(brain, edits);
  const present = rootEntriesOf(brain);
  const created = [...edits.filter(({ text }) => text !== null), ...appends]
    .map(({ path }) => path.replace(/\/.*/, '/'))
    .filter((entry) => !present.includes(entry));
  const views = edits.flatMap(({ path }) => after.file(viewPathOfSource(path) ?? '') ?? []);
  const warnings = [
    ...viewFindings(after, [...new Set(views)]),
    ...indexFindings(after, editedBacklogs(brain, after, edits)),
    ...undeclaredFindings(brain, [...new Set(created)]),
  ].map(({ message, onDisk }): Effect => {
    const { text: remedy = '', copy: command = '' } = onDisk ?? {};
    return warn(say('health.effect-for-cortex-doctor', { finding: message, remedy, command }));
  });
  return { ...plan, effects: [...effects, ...warnings] };
}
