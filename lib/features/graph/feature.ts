import type { Feature } from '@/lib/access/feature';
import { agentJobsView } from '@/lib/access/records/seen-agent-jobs';
import { activityView } from './activity-view';
import { agentUseView } from './agent-use-view';
import { agentCardView } from './card-view';
import { planCreateAgent } from './create-action';
import { graphView } from './graph-view';
import { newAgentView } from './new-agent-view';
import { planRemoveRoute, planRoute } from './route-action';
import { connectionsView, routePatchView } from './route-views';
import { brainAgents } from './tool';

export const graphFeature = {
  views: {
    graph: ['Agents and the routes between them.', graphView],
    activity: ['Agents at work, and their latest signals.', activityView],
    'agent-use': [
      'How many sessions loaded each agent, for the owner alone: ?days=.',
      agentUseView,
    ],
    'agents/{id}': ["An agent's protocol, context and gate.", agentCardView],
    'agent-jobs/{id}': ["An agent's latest jobs, with their ends and costs.", agentJobsView],
    'new-agent': ['What a new agent starts from: ?from= an agent to copy.', newAgentView],
    'connections/{id}': ['The agents that one has no route with yet.', connectionsView],
    'route-patch': ["What two agents' files need for a route: ?from=&to=.", routePatchView],
  },
  actions: {
    'route.set': ['people', planRoute],
    'route.remove': ['people', planRemoveRoute],
    'agent.create': ['people', planCreateAgent],
  },
  tools: { brain_agents: brainAgents },
} satisfies Feature;
