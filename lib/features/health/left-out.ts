import type { Reader } from '@/lib/access/viewer';
import type { LeftOut } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import type { Observation } from './observation';

/** They have no `path`, since there is no file to open. Where a link leads is never told. */
const FINDINGS: Record<LeftOut['reason'], (path: string) => Diagnostic> = {
  link: (path) => ({
    code: 'outside_link',
    severity: 'warning',
    message: `${path} is a link that leads out of the brain, so it is not read. If it belongs to the brain, move it in.`,
  }),
  bulk: (path) => ({
    code: 'skipped_folder',
    severity: 'info',
    message: `${path}/ is not read: it is large, and git ignores it or a tool made it. If it holds notes, move them out of it.`,
  }),
};

export function leftOutFindings({ brain }: Reader): Observation[] {
  return brain.leftOut().map(({ path, reason }) => ({ ...FINDINGS[reason](path), subject: path }));
}
