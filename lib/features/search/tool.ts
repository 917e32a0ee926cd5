import { z } from 'zod';
import { FULL_TEXT_BUDGET, readTool } from '@/lib/access/tool';
import { requireFile } from '@/lib/access/view';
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
  run(reader, { query, top, full }) {
    const results = search(reader, query, top);
    const sections = results.map(({ path, title, excerpt }) => {
      const body = full && path ? requireFile(reader, path).text : excerpt;
      return `## ${path ?? title}\n\n${truncate(body, FULL_TEXT_BUDGET / results.length)}`;
    });
    return {
      text: sections.join('\n\n') || 'Nothing matches. Try fewer words.',
      data: { results },
    };
  },
});
