import type { Brain } from '@/lib/brain/brain';
import { splitScope, type Claim } from '@/lib/brain/claim';
import { canonical } from '@/lib/brain/paths';
import type { Viewer } from './viewer';

function isCalled({ id, principal }: Viewer, name: string | undefined): boolean {
  return (
    name !== undefined &&
    [id, principal.name ?? id].some((own) => canonical(own) === canonical(name))
  );
}

/** Who opened it through Cosmos; for another program's claim, the agent that it names. */
export function holdsClaim(viewer: Viewer, { id, row }: Claim): boolean {
  return isCalled(viewer, id) || isCalled(viewer, row.opened_by ?? row.agent);
}

/**
 * The most that an agent may do with a file in `workspace/<claim id>/`. The claim's holder has no
 * limit there (undefined), an agent that it handed off to may read, and other agents get nothing.
 */
export function workspaceAccess(
  brain: Brain,
  viewer: Viewer,
  path: string,
): 'none' | 'read' | undefined {
  const folder = viewer.role === 'agent' && /^workspace\/([^/]+)\//.exec(canonical(path))?.[1];
  if (!folder) return undefined;
  const [claim] = brain.claims().find({ by: 'name', key: folder }).slice(0, 1);
  // A session's folder stays private after its claim is gone.
  if (!claim && !folder.startsWith('sess-')) return undefined;
  if (isCalled(viewer, folder) || (claim && holdsClaim(viewer, claim))) return undefined;

  const signalled = brain
    .database()
    .signals.filter(
      ({ type, from_sess = '' }) =>
        type?.toUpperCase() === 'HANDOFF' && canonical(from_sess) === folder,
    )
    .map(({ to_sess = '' }) => to_sess);
  const isReceiver = (name: string) => {
    const receiving = brain.claims().get(name);
    return isCalled(viewer, name) || (!!receiving && holdsClaim(viewer, receiving));
  };
  return [...signalled, ...splitScope(claim?.row.handed_to)].some(isReceiver) ? 'read' : 'none';
}
