import type { Brain } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import type { Principal } from '@/lib/contract/principal';
import type { ViewData, ViewName } from '@/lib/contract/views';
import { notFound } from '@/lib/policy/policy';
import { viewerOf } from '@/lib/policy/viewer';
import { activityView } from './activity';
import { agendaView } from './agenda';
import { agentCardView } from './agent-card';
import { ambientView } from './ambient';
import { bactView } from './bact';
import { fileView, searchView } from './files';
import { gatesView } from './gates';
import { graphView } from './graph';
import { bootView, healthView } from './health';
import { changeView, historyView } from './history';
import { libraryView } from './library';
import { overviewView } from './overview';
import { briefingsView, distillationView, modelAgendaView, notificationsView } from './proactive';
import { proposalsView, proposalView } from './proposals';
import { runView } from './run';
import { sessionsView, sessionView } from './sessions';
import { stateView } from './state';
import type { ViewRequest } from './view';

type Views = {
  [Name in ViewName]: [description: string, (request: ViewRequest) => ViewData<Name>];
};

export const views: Views = {
  overview: ['The brain, its tier, and who you are to it.', overviewView],
  graph: ['Agents and the routes between them.', graphView],
  activity: ['Agents at work, and their latest signals.', activityView],
  'agents/{id}': ["An agent's protocol, context and gate.", agentCardView],
  state: ['Claims, locks, signals, now.md and focus.md. Paged: ?offset=&limit=.', stateView],
  'files/{path}': ['The content and revision of a file that you may read.', fileView],
  search: ['Ranked full-text search: ?q=&limit=.', searchView],
  sessions: ['Every manifest with its footprint: ?tier=&project=.', sessionsView],
  'sessions/{id}': ["A manifest's layers, footprint and savings: ?tier=&project=.", sessionView],
  library: ['Files and sections that a manifest can load: ?q=. Paged.', libraryView],
  gates: ['The tiers and what each unlocks.', gatesView],
  history: ['Who changed what and when: ?q=&by=. Paged.', historyView],
  'history/{id}': ['One change, with its diffs.', changeView],
  ambient: ['Workflows, runs, and the questions that await a person. Paged.', ambientView],
  'runs/{id}': [
    "A run's steps and memory. Paged; ?step= filters, ?entry= gives one whole.",
    runView,
  ],
  agenda: ['For the runner alone: what there is to do.', agendaView],
  proposals: ['Proposed changes: ?status=&kind=&q=. Paged.', proposalsView],
  'proposals/{id}': ['A proposal with its evidence, diff and effects.', proposalView],
  bact: ['What you have learned, and whether it helped. Paged.', bactView],
  health: ['Every check and finding, ranked: ?code=. Paged.', healthView],
  boot: ["A boot's report, with no content: ?session=&project=&level=.", bootView],
  notifications: ['What is new, and what awaits you: ?grouped=0.', notificationsView],
  briefings: ['Your briefings and their schedule. Paged.', briefingsView],
  distillation: ['Distillation settings, jobs and notes: ?q=. Paged.', distillationView],
  'model-agenda': ['For the runner alone: the work for a local model.', modelAgendaView],
};

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal('invalid', 'The URI has a broken % escape. Write a percent sign as %25.');
  }
}

/** Finds the view of a URI. It reads nothing from the brain, so its refusal reveals nothing. */
export function routeView(uri: string): (brain: Brain, principal: Principal) => unknown {
  const [, name, rest, search] = /^brain:\/\/([a-z-]+)(?:\/([^?]*))?(?:\?(.*))?$/.exec(uri) ?? [];
  const [, view] =
    Object.entries(views).find(([key]) => (rest ? key.startsWith(`${name}/`) : key === name)) ?? [];
  if (!view) throw notFound('view');
  const id = decode(rest ?? '');
  const query = new URLSearchParams(search);
  return (brain, principal) => view[1]({ brain, viewer: viewerOf(brain, principal), id, query });
}
