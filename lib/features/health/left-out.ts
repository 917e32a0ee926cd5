import type { Reader } from '@/lib/access/viewer';
import type { LeftOut } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import type { Observation } from './observation';

/** They have no `path`, since there is no file to open. Where a link leads is never told. */
const FINDINGS: Record<LeftOut['reason'], (path: string) => Diagnostic> = {
  link: (path) => ({
    code: 'outside_link',
    severity: 'warning',
    message: say('health.outside-link', { path }),
  }),
  bulk: (path) => ({
    code: 'skipped_folder',
    severity: 'info',
    message: say('health.folder-left-out', { path }),
  }),
};

export function leftOutFindings({ brain }: Reader): Observation[] {
  return brain.leftOut().map(({ path, reason }) => ({ ...FINDINGS[reason](path), subject: path }));
}
