import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of the installed package, whether this code runs from `dist/` or from its source. */
export function packagePath(...parts: string[]): string {
  const here = path.dirname(fileURLToPath(import.meta.url));
  const root = existsSync(path.join(here, '..', 'package.json')) ? '..' : '../..';
  return path.join(here, root, ...parts);
}
