// All in English: a model reads these answers.
import { z } from 'zod';
import { FULL_TEXT_BUDGET, markdownTable, readTool } from '@/lib/access/tool';
import { truncate } from '@/lib/base/text/lines';
import type { Translatable } from '@/lib/contract/message';
import { NOTHING_FOUND } from '@/lib/contract/views/answers';
import { bootSchema, type Boot } from '@/lib/contract/views/health';
import { boot, bootRequestSchema } from './boot';

function bootReport(report: Translatable<Boot>): string {
  const { mode, requested, session, tier, warnings, entries, total } = report;
  const rows = entries.map(({ layer, path, missing, tokens }) => [
    layer,
    path,
    missing ? NOTHING_FOUND : String(tokens),
  ]);
  return [
    ...warnings.map((warning) => `> WARNING: ${warning}`),
    `# Boot: ${mode}`,
    `Session ${session ?? 'none'}, tier ${tier ?? 'none'}, ${requested} requested. The manifest loads ${total.bytes} bytes, about ${total.tokens} tokens.`,
    markdownTable(['Layer', 'Entry', 'Tokens'], rows),
  ].join('\n\n');
}

export const brainBoot = readTool({
  description:
    'Call this first. Gives warnings, the mode reached, then the constitution, what the session manifest loads, and now.md. What cannot be loaded is marked INFORMATION MANQUANTE: do not guess it. If it answers "halted", stop.',
  input: bootRequestSchema,
  output: bootSchema.extend({
    briefing: z.string().optional().describe('The content. For agents alone.'),
  }),
  run(reader, input) {
    const { report, parts } = boot(reader, input);
    if (reader.viewer.human) return { text: bootReport(report), data: report };
    const briefing = truncate(
      parts.map(({ title, text }) => `<!-- ${title} -->\n${text}`).join('\n\n'),
      FULL_TEXT_BUDGET,
    );
    return { text: `${bootReport(report)}\n\n${briefing}`, data: { ...report, briefing } };
  },
});
