import type { Actions, Feature, Views } from '@/lib/access/feature';
import type { ReadTool } from '@/lib/access/tool';
import { claimFileKind } from '@/lib/brain/claim-files';
import { proposalKind } from '@/lib/brain/proposals/proposal-kind';
import type { RecordKind } from '@/lib/brain/record-kind';
import { runKind } from '@/lib/brain/runs/run-kind';
import { askFeature } from '@/lib/features/ask/feature';
import { briefingsFeature } from '@/lib/features/briefings/feature';
import { claimsFeature } from '@/lib/features/claims/feature';
import { distillationFeature } from '@/lib/features/distillation/feature';
import { firstStepsFeature } from '@/lib/features/first-steps/feature';
import { gatesFeature } from '@/lib/features/gates/feature';
import { graphFeature } from '@/lib/features/graph/feature';
import { healthFeature } from '@/lib/features/health/feature';
import { historyFeature } from '@/lib/features/history/feature';
import { inboxFeature } from '@/lib/features/inbox/feature';
import { jobsFeature } from '@/lib/features/jobs/feature';
import { journalFeature } from '@/lib/features/journal/feature';
import { learningFeature } from '@/lib/features/learning/feature';
import { liveFeature } from '@/lib/features/live/feature';
import { notesFeature } from '@/lib/features/notes/feature';
import { notificationsFeature } from '@/lib/features/notifications/feature';
import { projectsFeature } from '@/lib/features/projects/feature';
import { rulesFeature } from '@/lib/features/rules/feature';
import { searchFeature } from '@/lib/features/search/feature';
import { sessionsFeature } from '@/lib/features/sessions/feature';
import { settingsFeature } from '@/lib/features/settings/feature';
import { trialsFeature } from '@/lib/features/trials/feature';
import { workflowsFeature } from '@/lib/features/workflows/feature';
import { agendaView, choresView, modelAgendaView, trialAgendaView } from './agenda-view';
import { overviewView } from './overview-view';
import { comparedSessionView } from './session-view';

/** What draws on several features, and so belongs to none. */
const acrossFeatures: Feature = {
  views: {
    overview: ['The brain, its tier, and who you are to it.', overviewView],
    'sessions/{id}': [
      "A manifest's layers, footprint and savings, and what its sessions read: ?tier=&project=.",
      comparedSessionView,
    ],
    agenda: ['For the runner alone: what there is to do.', agendaView],
    'repository-agenda': ['For the runner alone: checks and landings to do.', choresView],
    'trial-agenda': ['For the runner alone: the attempt that a trial needs.', trialAgendaView],
    'model-agenda': ['For the runner alone: the work for a local model.', modelAgendaView],
  },
};

const features: Feature[] = [
  acrossFeatures,
  graphFeature,
  searchFeature,
  claimsFeature,
  notesFeature,
  gatesFeature,
  sessionsFeature,
  settingsFeature,
  historyFeature,
  workflowsFeature,
  liveFeature,
  projectsFeature,
  jobsFeature,
  rulesFeature,
  learningFeature,
  trialsFeature,
  healthFeature,
  firstStepsFeature,
  askFeature,
  distillationFeature,
  journalFeature,
  inboxFeature,
  briefingsFeature,
  notificationsFeature,
];

/** `features.test.ts` checks that each view and each action of the contract is served once. */
export const declared = (part: keyof Feature) =>
  features.flatMap((feature) => Object.entries(feature[part] ?? {}));

export const views = Object.fromEntries(declared('views')) as Views;
export const actions = Object.fromEntries(declared('actions')) as Actions;
/** The tools that only read. `brain_write` is the one other tool. */
export const readTools = new Map<string, ReadTool>(declared('tools'));

export const recordKinds: RecordKind[] = [claimFileKind, runKind, proposalKind];
