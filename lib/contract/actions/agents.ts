import { z } from 'zod';
import { action } from './action';

const peers = z.array(z.string().trim().min(1).max(200)).max(500).optional();

export const agentActions = [
  action('agent.create', {
    id: z.string().min(1).max(200),
    zone: z.enum(['project', 'personal']),
    description: z.string().trim().min(1).max(300),
    protocol: z.string().describe('Markdown: what goes below the front matter.'),
    receivesFrom: peers.describe('Agents, "human" or "*". Omitted: those who hand out work.'),
    sendsTo: peers,
    from: z.string().optional().describe("An agent whose front matter replaces the template's."),
    tier: z.string().optional().describe('A tier that is to unlock it.'),
    session: z.string().optional().describe('A session that is to load it, in L1.'),
  }),
  action('route.remove', { from: z.string(), to: z.string() }).describe(
    'Removes a route that only the routing table draws.',
  ),
] as const;
