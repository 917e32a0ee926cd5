import { z } from 'zod';
import { searchSchema } from '@/lib/contract/views/files';
import { zoneSchema } from '@/lib/contract/views/graph';
import { textFor } from '@/lib/policy/folding';
import { visibleAgent } from '@/lib/policy/names';
import { readableFile } from '@/lib/policy/policy';
import { search } from '@/lib/search/search';
import { truncate } from '@/lib/text/lines';
import { graphView } from '@/lib/views/graph';
import { FULL_TEXT_BUDGET, markdownTable, readTool } from './tool';

export const brainAgents = readTool({
  description:
    "Lists the brain's agents with their zone, tier and purpose. Give a name to get that agent's whole file, which is the protocol to follow when working as it.",
  input: z.object({
    name: z.string().default('').describe("An agent's id. Empty lists them all."),
  }),
  output: z.object({
    agents: z.array(
      z.object({
        id: z.string(),
        zone: zoneSchema,
        tier: z.string().optional(),
        description: z.string().optional(),
      }),
    ),
    protocol: z.string().optional(),
  }),
  run(brain, viewer, { name }) {
    const agents = graphView({ brain, viewer })
      .nodes.filter(({ zone }) => zone !== 'human' && zone !== 'core')
      .map(({ id, zone, tier, description }) => ({ id, zone, tier, description }));
    if (name.trim()) {
      const agent = visibleAgent(brain, viewer, name.trim().replace(/\.md$/, ''));
      const protocol = agent.file.problem?.message ?? textFor(brain, viewer, agent.file);
      return {
        text: protocol,
        data: { agents: agents.filter(({ id }) => id === agent.id), protocol },
      };
    }
    const rows = agents.map(({ id, zone, tier, description }) => [
      id,
      zone,
      tier ?? '',
      description ?? '',
    ]);
    // Clients of the stock engine look for the id under "Nom".
    return { text: markdownTable(['Nom', 'Zone', 'Tier', 'Description'], rows), data: { agents } };
  },
});

export const brainSearch = readTool({
  description:
    'Searches the names and full text of every file that you may read, best match first. Accents and letter case are ignored.',
  input: z.object({
    query: z.string().max(1000).describe('Words to look for.'),
    top: z.number().int().min(1).max(100).default(5).describe('How many results to give.'),
    full: z.boolean().default(false).describe('Give whole files instead of excerpts.'),
  }),
  output: searchSchema,
  run(brain, viewer, { query, top, full }) {
    const results = search(brain, viewer, query, top);
    const sections = results.map(({ path, title, excerpt }) => {
      const body =
        full && path ? textFor(brain, viewer, readableFile(brain, viewer, path)) : excerpt;
      return `## ${path ?? title}\n\n${truncate(body, FULL_TEXT_BUDGET / results.length)}`;
    });
    return {
      text: sections.join('\n\n') || 'Nothing matches. Try fewer words.',
      data: { results },
    };
  },
});

export const brainFocus = readTool({
  description: 'Gives focus.md: what the brain is working towards now.',
  input: z.object({}),
  output: z.object({ focus: z.string() }),
  run(brain, viewer) {
    const focus = brain.file('focus.md') ? readableFile(brain, viewer, 'focus.md').text : '';
    return { text: focus || 'No focus is set: focus.md is missing or empty.', data: { focus } };
  },
});
