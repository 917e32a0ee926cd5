import { z } from 'zod';
import { say } from '../message';
import { failsWith } from '../schema-errors';
import { action } from './action';

/** The content hash that a view gave. A write is refused with `conflict` if it has moved on. */
export const revisionSchema = z.string().max(64);

/** Safe as a file name on every system. */
export const idSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u,
    failsWith(say('contract.name-characters-expected')),
  );

const session = z.string().describe('The id of a manifest: "work" for session-work.yml.');
const layer = z.string().describe('L1, L1_<tier> or L2.');
const path = z.string().trim().min(1).max(500).describe('A file, or a pointer: "file#anchor".');
const before = z.string().optional().describe('The entry to go above. Omitted: at the end.');

const manifestEditSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), layer, path, before }),
  z.object({ op: z.literal('remove'), layer, path }),
  z.object({ op: z.literal('move'), layer, path, toLayer: layer, before }),
  z.object({ op: z.literal('replace'), layer, path, with: path }),
]);

export type ManifestEdit = z.infer<typeof manifestEditSchema>;

const revision = revisionSchema;
const notePath = z.string().min(1).max(1000);

export const editingActions = [
  action('session.add', { session, layer, path, before, revision }),
  action('session.remove', { session, layer, path, revision }),
  action('session.edit', {
    session,
    edits: z.array(manifestEditSchema).min(1).max(500),
    revision,
  }).describe('Several edits, applied in order, as one change.'),
  action('session.propose', {
    session,
    edits: z.array(manifestEditSchema).min(1).max(500),
    revision,
  }).describe('As session.edit, but it makes a proposal and leaves the manifest as it is.'),
  action('session.create', {
    session: idSchema,
    from: session.optional().describe('A manifest to duplicate.'),
    description: z.string().max(300).optional(),
  }),
  action('session.rename', { session, to: idSchema, revision }),
  action('session.delete', { session, revision }),
  action('footprint.set', {
    session: session.optional().describe('Omitted: the threshold of every session.'),
    percent: z.number().gt(0).max(100).nullable().optional().describe('Null removes it.'),
    contextWindow: z.number().int().min(1000).max(100_000_000).optional(),
  }),
  action('route.set', {
    from: z.string(),
    to: z.string(),
    enabled: z.boolean(),
    signals: z
      .array(z.string().regex(/^\w{1,40}$/))
      .max(50)
      .nullable()
      .optional()
      .describe('Narrows the route to these. Null lifts that; omitted leaves it.'),
  }),
  action('gates.set', {
    tier: z.string(),
    field: z.enum(['coach_level', 'distillation', 'sessions', 'agents', 'extends', 'description']),
    value: z
      .union([z.string().max(300), z.boolean(), z.array(z.string().min(1).max(200)), z.null()])
      .describe('For sessions and agents: the whole list that the tier adds itself, or "*".'),
    revision,
  }),
  action('note.move', { path: notePath, to: notePath, revision }).describe(
    'Also rewrites the links to it that you may edit, and names the rest.',
  ),
  action('note.delete', { path: notePath, revision }),
  action('tier.set', { tier: z.string() }),
  action('history.undo', { change: z.string() }),
  action('history.reapply', { path: z.string().max(500) }).describe(
    'Makes the edits of a file again that a change outside Cosmos wiped out.',
  ),
  action('history.dismiss', { path: z.string().max(500) }).describe('Lets those edits go.'),
] as const;
