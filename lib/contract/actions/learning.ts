import { z } from 'zod';
import { action } from './action';
import { revisionSchema } from './editing';
import { ruleDraftSchema } from './rules';

export const soulKinds = ['RÉSONANCE', 'TENSION', 'DÉPLACEMENT', 'GARDE-FOU ACTIVÉ'] as const;

const words = z.string().trim().min(1);

const soulEntrySchema = z.object({
  kind: words.describe(`${soulKinds.join(', ')}. Accents are optional.`),
  context: words.max(120).describe('What the session was about, in a few words.'),
  description: words.max(1000).describe('One to four sentences.'),
  impact: words.max(500).describe('How it changes or confirms the soul.'),
});

export type SoulEntry = z.infer<typeof soulEntrySchema>;

const threshold = z.number().int().min(1).max(1000).optional();

export const learningActions = [
  action('proposal.create', {
    pattern: words.max(500).describe('What keeps happening.'),
    file: z.string().max(1000).describe('The file to change.'),
    content: z.string().describe('Its whole new text.'),
    change: words.max(5000).optional().describe('The change, in prose.'),
    observed: words.max(5000).optional().describe('What you saw.'),
    revision: revisionSchema.optional().describe('The revision of the file that you read.'),
  }),
  action('proposal.decide', {
    id: z.string(),
    revision: revisionSchema.describe("The proposal's, as you saw it. It covers the target too."),
    decision: z.enum(['approve', 'reject']),
    note: z.string().max(5000).optional(),
    content: z.string().optional().describe("Approves this text in place of the proposal's own."),
    file: z
      .string()
      .max(1000)
      .optional()
      .describe('With content, for a proposal that names no file.'),
    fileRevision: revisionSchema.optional().describe('With file: its revision.'),
    asTodo: z.boolean().optional().describe('Accepts it as a to-do, and applies nothing.'),
    soul: soulEntrySchema.optional().describe('Approves this entry in place of the proposed one.'),
    rule: ruleDraftSchema.optional().describe('Approves this rule in place of the proposed one.'),
    asTension: z
      .boolean()
      .optional()
      .describe('Records a contradicting entry as an unresolved TENSION.'),
  }),
  action('proposal.word', { id: z.string() }).describe(
    'Has a worker, or without one the local model, suggest the wording of a rule, from its quotes.',
  ),
  action('proposal.rebase', { id: z.string(), revision: revisionSchema }),
  action('soul.start', {
    agent: z.string(),
    core: words.max(5000).describe('The immutable core: what the agent never gives up. Markdown.'),
  }),
  action('soul.propose', {
    ...soulEntrySchema.shape,
    agent: z.string(),
    session: words.max(200).describe('Your claim or run id. Two entries at most for each.'),
    contradicts: z
      .union([z.boolean(), z.string().max(500)])
      .optional()
      .describe('True, or the truth of your immutable core that the entry goes against.'),
  }),
  action('scribe.scan', {}).describe('Makes the proposals that have reached a threshold.'),
  action('scribe.set', { pattern: threshold, escalation: threshold, error: threshold }),
] as const;
