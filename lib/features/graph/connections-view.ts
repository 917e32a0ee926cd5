import type { View } from '@/lib/access/feature';
import { requireAgent } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { routeRules } from './seen-routes';

/** The id of a node that can be the end of a route: an agent that the viewer reads, or `human`. */
export function requireEnd(reader: Reader, name: string): string {
  return name.toLowerCase() === HUMAN ? HUMAN : requireAgent(reader, name).id;
}

export const connectionsView: View<'connections/{id}'> = (request) => {
  const id = requireEnd(request, request.id);
  const { isDrawn, breaksRule } = routeRules(request);
  const peers = [HUMAN, ...rosterOf(request.brain).agents.keys()].filter((peer) => peer !== id);
  function choices(ends: (peer: string) => [from: string, to: string]) {
    const free = peers.filter((peer) => !isDrawn(...ends(peer)));
    return {
      ready: free.filter((peer) => !breaksRule(...ends(peer))),
      needPatch: free.filter((peer) => breaksRule(...ends(peer))),
    };
  }
  return { to: choices((peer) => [id, peer]), from: choices((peer) => [peer, id]) };
};
