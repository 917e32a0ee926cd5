import { accessTo } from '@/lib/access/policy';
import { isInLockedBlock } from '@/lib/access/seen-diagnostics';
import type { Viewer, Viewpoint } from '@/lib/access/viewer';
import type { Observation } from './observation';

/** A fork link to someone else's brain. They have no access to its disk. */
export const isGuest = ({ role, principal }: Viewer) =>
  role === 'fork' && principal.kind !== 'owner';

/** Findings about no file that a guest is shown, because the guest sees what they are about. */
const SHOWN_TO_GUESTS = [
  'halted',
  'always_loaded',
  'agent_suspended',
  'gates_unreadable',
  'database_unreadable',
  'stale_claim',
  'expired_lock',
  // The read gate has kept only those whose path the guest may know.
  'outside_link',
  'skipped_folder',
];

/** Drops what a guest can neither see nor mend, and marks what a fork sees but cannot mend. */
export function withinReach(viewpoint: Viewpoint, observations: Observation[]): Observation[] {
  const { brain, viewer } = viewpoint;
  if (viewer.role !== 'fork') return observations;
  return observations.flatMap((observation) => {
    const { code, path } = observation;
    if (isInLockedBlock(viewpoint, observation)) return { ...observation, forOwner: true };
    if (!isGuest(viewer)) return observation;
    if (path === undefined && !SHOWN_TO_GUESTS.includes(code)) return [];
    const mendable = path ? accessTo(brain, viewer, path) === 'edit' : code === 'always_loaded';
    return mendable ? observation : { ...observation, forOwner: true };
  });
}
