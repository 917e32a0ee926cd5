import type { Planner } from '@/lib/access/feature';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { warning } from '@/lib/brain/documents';
import { isExpired, locksOf, type Lock } from '@/lib/brain/locks';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, forbidden } from '@/lib/contract/refusals';
import type { Observation } from './observation';

const sqlText = (text: string) => `'${text.replaceAll("'", "''")}'`;

function remedyOf({ path, target, holder }: Lock): Pick<Observation, 'fix' | 'onDisk'> {
  if (path)
    return {
      fix: { label: say('health.remove-the-lock'), action: { type: 'health.unlock', path } },
    };
  return {
    onDisk: {
      text: say('health.database-row-remedy'),
      copy: `DELETE FROM locks WHERE filepath = ${sqlText(target)} AND holder = ${sqlText(holder)};`,
    },
  };
}

export function expiredLockFindings({ brain, viewer }: Reader): Observation[] {
  return locksOf(brain)
    .locks.filter((lock) => !lock.hidden && isExpired(brain, lock))
    .map((lock) => ({
      ...warning(
        'expired_lock',
        say('health.lock-expired', { holder: lock.holder, target: lock.target }),
      ),
      subject: `${lock.target} ${lock.expiresAt}`,
      place: { kind: 'state', id: '' },
      ...(seesSessions(viewer) ? remedyOf(lock) : { forOwner: true }),
    }));
}

export const planUnlock: Planner<'health.unlock'> = ({ brain, viewer }, { path }) => {
  if (!seesSessions(viewer)) throw forbidden('health.lock-removal-owner-only');
  const lock = locksOf(brain).locks.find((each) => each.path === path);
  if (!lock) throw new Refusal('not_found', say('health.lock-not-found'));
  if (!isExpired(brain, lock)) throw conflict('health.lock-removal-refused');
  return {
    summary: say('health.expired-lock-removed'),
    edits: [{ path, text: null, privileged: true }],
  };
};
