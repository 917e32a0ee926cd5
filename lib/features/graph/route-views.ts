import type { View } from '@/lib/access/feature';
import { requireAgent } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { maskText } from '@/lib/base/secrets/mask';
import { addItem } from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { invalid, unlessRefused } from '@/lib/contract/refusals';
import { patchIfItFits, routeRules } from './seen-routes';

/** The id of a node that can be the end of a route: an agent that the viewer reads, or `human`. */
function requireEnd(reader: Reader, name: string): string {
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

function patchFor(brain: Brain, seen: BrainFile, key: string, name: string) {
  const before = maskText(seen.text);
  // The list may be written in a way that cannot be edited in place, such as an alias.
  const after = unlessRefused(() =>
    editFrontMatter(before, (yaml) => addItem(yaml, ['brain', 'ipc', key], spell(name))),
  );
  return after && patchIfItFits(brain, seen, before, after);
}

export const routePatchView: View<'route-patch'> = (request) => {
  const { brain, query } = request;
  const from = requireEnd(request, query.get('from') ?? '');
  const to = requireEnd(request, query.get('to') ?? '');
  if (from === to) throw invalid('graph.route-ends-identical');
  const ends = [
    { id: from, direction: 'sendsTo', key: 'sends_to', name: to },
    { id: to, direction: 'receivesFrom', key: 'receives_from', name: from },
  ] as const;
  const needed = ends.flatMap(({ id, direction, key, name }) => {
    const file = rosterOf(brain).agents.get(id)?.file;
    return file && routeRules(request).excludes(id, direction, name) ? { file, key, name } : [];
  });
  const patches = needed.map(({ file, key, name }) => patchFor(brain, file, key, name));
  return {
    additions: needed.map(({ file, key, name }) => ({ path: file.realPath, key, name })),
    patch: (patches.every(Boolean) && patches.join('')) || null,
  };
};
