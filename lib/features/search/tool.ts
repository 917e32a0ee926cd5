// All in English: a model reads these answers.
import { z } from 'zod';
import { FULL_TEXT_BUDGET, readTool } from '@/lib/access/tool';
import { requireFile } from '@/lib/access/view';
import { maskText } from '@/lib/base/secrets/mask';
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
  output: z.object({
    results: z.array(
      searchSchema.shape.results.element.extend({
        content: z.string().optional().describe('With full: the whole file.'),
      }),
    ),
  }),
  run(reader, { query, top, full }) {
    const found = search(reader, query, top);
    const whole = (path: string) =>
      truncate(maskText(requireFile(reader, path).text), FULL_TEXT_BUDGET / found.length);
    const results = found.map((result) => ({
      ...result,
      content: full && result.path ? whole(result.path) : undefined,
    }));
    const sections = results.map(
      ({ path, title, excerpt, content }) => `## ${path ?? title}\n\n${content ?? excerpt}`,
    );
    return {
      text: sections.join('\n\n') || 'Nothing matches. Try fewer words.',
      data: { results },
    };
  },
});
