import type { Feature } from '@/lib/access/feature';
import { activityView } from './activity-view';
import { agentUseView } from './agent-use-view';
import { agentCardView } from './card-view';
import { graphView } from './graph-view';
import { planRoute } from './route-action';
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
  },
  actions: {
    'route.set': ['people', planRoute],
  },
  tools: { brain_agents: brainAgents },
} satisfies Feature;
