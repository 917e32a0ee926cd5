import { createHash } from 'node:crypto';
import { join } from 'node:path';

/**
 * Where one copy of a brain keeps what is its own: outside the brain, so that git and sync tools
 * neither carry it to another copy nor clean it away. Whoever writes there first creates it.
 */
export function copyFolder(home: string, root: string): string {
  return join(home, 'copies', createHash('sha256').update(root).digest('hex').slice(0, 24));
}
