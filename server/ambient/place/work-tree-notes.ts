import { z } from 'zod';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { providedSchema } from '@/server/git/provided';
import { readJson } from '@/server/system/read-file';

/** `<name>.json`, beside each work tree. */
const noteSchema = z.object({
  version: z.literal(1),
  repository: z.string(),
  /** Absent while the folder is made or removed: committing half a folder would delete files. */
  gitDir: z.string().optional(),
  /** Earlier releases wrote none of the fields below. */
  run: z.string().optional(),
  branch: z.string().optional(),
  /** Set from the start of an attempt until its work is committed, so that it outlasts a crash. */
  start: z.object({ commit: z.string(), at: z.number() }).optional(),
  provided: providedSchema.optional(),
  /** Its run has ended, and it holds what no branch does. */
  kept: z.boolean().optional(),
});

export type Note = z.infer<typeof noteSchema>;

export function readNote(file: string): Note | undefined {
  const note = readJson(file, noteSchema);
  if (note === null)
    throw new Refusal('unavailable', say('runner.work-tree-note-damaged', { file }));
  return note;
}
