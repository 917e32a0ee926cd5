import { lstatSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { attempt } from '@/server/system/faults';
import { isRemade } from './remade';

/** What Cosmos put in a work tree before any worker came. It is nobody's work. */
export const providedSchema = z.object({
  /** The files and folders that came from the owner's checkout. */
  copied: z.array(z.string()),
  /** All that git did not track once the set-up had ended, with folders named whole. */
  made: z.array(z.string()),
  at: z.number(),
});

export type Provided = z.infer<typeof providedSchema>;

interface Folder {
  folder: string;
  provided?: Provided;
}

const entryOf = (entries: string[] | undefined, file: string) =>
  entries?.find((entry) => file === entry || file.startsWith(`${entry}/`));

/** It was provided, and has not been changed since. */
export function isAsProvided({ folder, provided }: Folder, file: string): boolean {
  const entry = entryOf(provided?.made, file);
  if (!provided || entry === undefined) return false;
  if (isRemade(path.join(folder, entry))) return true;
  return (attempt(() => lstatSync(path.join(folder, file)))?.ctimeMs ?? 0) <= provided.at;
}

/** A copied file is never committed, even after a change. */
export function staysOffBranch(place: Folder, file: string): boolean {
  return entryOf(place.provided?.copied, file) !== undefined || isAsProvided(place, file);
}
