import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '@/server/system/faults';
import { withoutLinks } from '@/server/system/paths';

const MARK = '.cortex-programme';
/** Each of these is at the top of the programme's folder, and a packaged brain links to it. */
const ANCHORS = ['noyau', 'KERNEL.md', 'brain-compose.yml'];

/**
 * The folder in which CORTEX is installed, for a brain that holds only data and links to the rest.
 * It is the one place outside a brain that Cosmos reads, and it is never written.
 */
export function findProgramme(root: string): string | undefined {
  return ANCHORS.flatMap((name) => attempt(() => withoutLinks(`${root}/${name}`)) ?? [])
    .map((real) => posix.dirname(real))
    .find((folder) => folder !== root && existsSync(`${folder}/${MARK}`));
}
