import { requireAgent, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { brokenRule, matrixOf, routeKey } from '@/lib/brain/matrix';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Connections } from '@/lib/contract/views/agents';

/** The id of a node that can be the end of a route: an agent that the viewer reads, or `human`. */
export function requireEnd(reader: Reader, name: string): string {
  return name.toLowerCase() === HUMAN ? HUMAN : requireAgent(reader, name).id;
}

export function connectionsView(request: ViewRequest): Connections {
  const id = requireEnd(request, request.id);
  // Both ends are the viewer's to read. The whole brain is what `route.set` will be judged on.
  const whole = unfiltered(request.brain);
  const isDrawn = (from: string, to: string) =>
    matrixOf(whole).names(from, to) || routingOf(whole).settings.has(routeKey(from, to));
  const peers = [HUMAN, ...rosterOf(request.brain).agents.keys()].filter((peer) => peer !== id);
  function choices(ends: (peer: string) => [from: string, to: string]) {
    const free = peers.filter((peer) => !isDrawn(...ends(peer)));
    return {
      ready: free.filter((peer) => !brokenRule(whole, ...ends(peer))),
      needPatch: free.filter((peer) => brokenRule(whole, ...ends(peer))),
    };
  }
  return { to: choices((peer) => [id, peer]), from: choices((peer) => [peer, id]) };
}
