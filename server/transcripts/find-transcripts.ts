import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import { setImmediate as breathe } from 'node:timers/promises';
import { say } from '@/lib/contract/message';

/** Synchronous calls are several times faster, so they are made in spells of this length. */
const SPELL_MS = 20;

export interface Transcript {
  file: string;
  /** Its path in the folder. */
  source: string;
  size: number;
  modifiedAt: number;
}

/** Every `.jsonl` file under `folder`, by name. Symbolic links could lead out of it, and are left. */
export async function findTranscripts(folder: string) {
  const transcripts: Transcript[] = [];
  const unreadable: string[] = [];
  let pauseAt = performance.now() + SPELL_MS;

  async function visit(within: string, parent: string) {
    const entries = readdirSync(within, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (performance.now() > pauseAt) {
        await breathe();
        pauseAt = performance.now() + SPELL_MS;
      }
      const source = parent ? `${parent}/${entry.name}` : entry.name;
      const file = within + entry.name;
      try {
        if (entry.isDirectory()) await visit(file + path.sep, source);
        else if (entry.isFile() && /\.jsonl$/i.test(entry.name)) {
          const { size, mtimeMs: modifiedAt } = statSync(file);
          transcripts.push({ file, source, size, modifiedAt });
        }
      } catch {
        unreadable.push(source);
      }
    }
  }

  await visit(path.join(folder, path.sep), '').catch(() => {
    throw new Refusal('unavailable', say('transcripts.folder-unreadable'));
  });
  return { transcripts, unreadable };
}
