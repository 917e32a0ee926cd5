import { rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { checkSchema, type Chore } from '@/lib/contract/proof';
import { readJson } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';
import { nameOf, type WorkTrees } from '../place/work-trees';

const noteSchema = z.object({
  version: z.literal(1),
  seq: z.number(),
  moves: z.array(z.object({ commit: z.string(), check: checkSchema.optional() })),
});

type Move = z.infer<typeof noteSchema>['moves'][number];

/**
 * The commits that a chore has tried to move its target to, until the engine has recorded the outcome.
 * They are noted outside the repository, where a crash after that record would leave them for good.
 */
export class PendingMoves {
  private readonly file: string;
  private readonly seq: number;

  constructor({ root }: WorkTrees, { run, seq }: Chore) {
    this.file = path.join(path.dirname(root), 'landings', `${nameOf(run)}.json`);
    this.seq = seq;
  }

  read(): Move[] {
    const note = readJson(this.file, noteSchema);
    return note?.seq === this.seq ? note.moves : [];
  }

  add(move: Move): void {
    replaceJson(this.file, { version: 1, seq: this.seq, moves: [...this.read(), move] });
  }

  forget(): void {
    if (this.read().length > 0) rmSync(this.file, { force: true });
  }
}
