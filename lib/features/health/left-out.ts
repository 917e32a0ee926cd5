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
    message: say('health.link-leads-out-brain', { path }),
  }),
  bulk: (path) => ({
    code: 'skipped_folder',
    severity: 'info',
    message: say('health.not-read-large-git', { path }),
  }),
};

export function leftOutFindings({ brain }: Reader): Observation[] {
  return brain.leftOut().map(({ path, reason }) => ({ ...FINDINGS[reason](path), subject: path }));
}
