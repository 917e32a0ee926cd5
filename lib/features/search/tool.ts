import { z } from 'zod';
import { textFor } from '@/lib/access/folding';
import { readableFile } from '@/lib/access/policy';
import { FULL_TEXT_BUDGET, readTool } from '@/lib/access/tool';
import { truncate } from '@/lib/base/text/lines';
import { searchSchema } from '@/lib/contract/views/files';
import { search } from './search';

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
