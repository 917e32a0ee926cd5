import { existsSync, readFileSync, rmSync } from 'node:fs';
import { z } from 'zod';
import type { SaveRows } from './save-rows';

const versionSchema = z
  .string()
  .regex(/^[0-9a-f]{16}$/)
  .nullish();

const releasedSchema = z.object({
  version: z.literal(1),
  lookedAt: z.number(),
  changes: z.array(
    z.object({
      id: z.string(),
      at: z.number().min(0).max(1e14),
      files: z.tuple([z.object({ path: z.string(), before: versionSchema, after: versionSchema })]),
      marked: z.boolean(),
      private: z.boolean(),
    }),
  ),
});

/** Moves the `outside/` folder of an earlier release into the archive. It throws if it cannot. */
export function moveReleasedSaves(folder: string, saves: SaveRows): void {
  if (!existsSync(folder)) return;
  const json: unknown = JSON.parse(readFileSync(`${folder}/changes.json`, 'utf8'));
  const { lookedAt, changes } = releasedSchema.parse(json);
  saves.recordUntil(saves.lookedAt() ?? lookedAt, () => {
    for (const { files, ...change } of changes.toReversed()) {
      if (saves.find(change.id)) continue;
      for (const id of [files[0].before, files[0].after]) {
        const path = `${folder}/texts/${id}`;
        if (id && existsSync(path)) saves.keep(readFileSync(path, 'utf8'), id);
      }
      saves.put({ ...change, ...files[0], stamp: null });
    }
  });
  rmSync(folder, { recursive: true, force: true });
}
