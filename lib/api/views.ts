import type { Views } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { viewerOf, type WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import { ENGLISH, type Translatable } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { invalid, orRefusal } from '@/lib/contract/refusals';
import type { Action, WriteResult } from '@/lib/contract/write';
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
import { planWrite } from './actions';
import { agendaView, choresView, modelAgendaView, trialAgendaView } from './agenda-view';
import { overviewView } from './overview-view';
import { previewOf } from './preview';
import { comparedSessionView } from './session-view';

export const views: Views = {
  overview: ['The brain, its tier, and who you are to it.', overviewView],
  ...notesFeature.views,
  ...gatesFeature.views,
  ...sessionsFeature.views,
  'sessions/{id}': [
    "A manifest's layers, footprint and savings, and what its sessions read: ?tier=&project=.",
    comparedSessionView,
  ],
  ...claimsFeature.views,
  ...settingsFeature.views,
  ...liveFeature.views,
  ...historyFeature.views,
  ...workflowsFeature.views,
  ...projectsFeature.views,
  ...jobsFeature.views,
  ...learningFeature.views,
  ...rulesFeature.views,
  ...graphFeature.views,
  ...trialsFeature.views,
  ...healthFeature.views,
  ...firstStepsFeature.views,
  ...searchFeature.views,
  ...askFeature.views,
  ...distillationFeature.views,
  ...journalFeature.views,
  ...briefingsFeature.views,
  ...inboxFeature.views,
  ...notificationsFeature.views,
  agenda: ['For the runner alone: what there is to do.', agendaView],
  'repository-agenda': ['For the runner alone: checks and landings to do.', choresView],
  'trial-agenda': ['For the runner alone: the attempt that a trial needs.', trialAgendaView],
  'model-agenda': ['For the runner alone: the work for a local model.', modelAgendaView],
};

function rehearse(context: WriteContext, action: Action): Translatable<WriteResult> {
  const result = orRefusal(() => previewOf(context, planWrite(context, { action, dryRun: true })));
  return result instanceof Refusal ? result.toFailure() : result;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw invalid('api.uri-bad-escape');
  }
}

/** Finds the view of a URI. It reads nothing from the brain, so its refusal reveals nothing. */
export function routeView(
  uri: string,
  catalogue = ENGLISH,
): (brain: Brain, principal: Principal) => unknown {
  const [, name, rest, search] = /^brain:\/\/([a-z-]+)(?:\/([^?]*))?(?:\?(.*))?$/.exec(uri) ?? [];
  const [, view] =
    Object.entries(views).find(([key]) => (rest ? key.startsWith(`${name}/`) : key === name)) ?? [];
  if (!view) throw notFound('view');
  const id = decode(rest ?? '');
  const query = new URLSearchParams(search);
  return (brain, principal) => {
    const viewer = viewerOf(brain, principal);
    return view[1]({
      ...seenBy({ brain, viewer }),
      id,
      query,
      catalogue,
      rehearse: (action) => rehearse({ brain, viewer }, action),
    });
  };
}
