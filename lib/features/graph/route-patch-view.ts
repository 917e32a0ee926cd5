import type { View } from '@/lib/access/feature';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { maskText } from '@/lib/base/secrets/mask';
import { addItem } from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { rosterOf } from '@/lib/brain/roster';
import { invalid, unlessRefused } from '@/lib/contract/refusals';
import { requireEnd } from './connections-view';
import { patchIfItFits, routeRules } from './seen-routes';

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
