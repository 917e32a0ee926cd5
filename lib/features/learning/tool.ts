// All in English: a model reads these answers.
import { z } from 'zod';
import { seenProposals } from '@/lib/access/records/seen-proposals';
import { FULL_TEXT_BUDGET, readTool } from '@/lib/access/tool';
import { truncate } from '@/lib/base/text/lines';
import { filesIn } from '@/lib/brain/documents';
import { MARKDOWN_FILE } from '@/lib/brain/paths';

export const brainDecisions = readTool({
  description:
    'The latest decisions, newest first: the records in profil/decisions/, and the proposals that a person approved or rejected. Read them before reopening a question.',
  input: z.object({
    last: z.number().int().min(1).max(100).default(5).describe('How many of each kind.'),
  }),
  output: z.object({ decisions: z.array(z.object({ title: z.string(), text: z.string() })) }),
  run(reader, { last }) {
    const records = filesIn(reader.brain, 'profil/decisions', MARKDOWN_FILE)
      .filter(({ path }) => !/readme\.md$/i.test(path))
      .sort((a, b) => b.path.localeCompare(a.path, 'en', { numeric: true }))
      .slice(0, last)
      .map(({ path, text }) => ({ title: path, text: truncate(text, FULL_TEXT_BUDGET / last) }));
    const latest = seenProposals(reader, {
      where: 'decidedAt IS NOT NULL',
      order: 'decidedAt DESC, id',
    }).slice(0, last);
    const proposals = latest.map(({ pattern, decision }) => ({
      title: `Proposal ${decision?.status}: ${pattern}`,
      text: decision?.note ?? '',
    }));
    const decisions = [...records, ...proposals];
    const text = decisions.map(({ title, text: body }) => `## ${title}\n\n${body}`).join('\n\n');
    return { text: text || 'No decision is recorded that you may read.', data: { decisions } };
  },
});
