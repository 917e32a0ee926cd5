import { uniqueBy } from '@/lib/base/lists';
import { simplify } from '@/lib/base/text/spelling';
import type { Brain } from './brain';
import { derive } from './derive';
import { rosterOf } from './roster';

export interface SoulPaths {
  agent: string;
  soul: string;
  journal: string;
}

const BYAN = 'byan';
const OWN_FOLDER = 'agent-memory';
/** BYAN keeps an agent in `agent/<id>/`. It used to keep it in `agents/` or `<module>/agents/`. */
const BYAN_SOUL =
  /^_byan\/(?:agent\/([^/]+)\/\1|(?:[^/]+\/)?agents\/(?:[^/]+\/)?([^/]+))-soul(?:-memory)?\.md$/;
const OWN_SOUL = /^agent-memory\/(.+)\/soul(?:-memory)?\.md$/;

function pathsAt(agent: string, stem: string): SoulPaths {
  return { agent, soul: `${stem}.md`, journal: `${stem}-memory.md` };
}

/** As BYAN's own tool finds each file: in the newer place, else in the older, else where it would write it. */
function byanItself(brain: Brain): SoulPaths {
  const folders = ['_byan/agent/byan', '_byan'];
  const find = (name: string) =>
    folders.map((folder) => `${folder}/${name}`).find((path) => brain.file(path)) ??
    `${folders.find((folder) => brain.under(folder).length > 0) ?? '_byan'}/${name}`;
  return { agent: BYAN, soul: find('soul.md'), journal: find('soul-memory.md') };
}

/** The souls under `_byan/`, by simplified name. Their agents need not be agents of the brain. */
const byanSoulsOf = derive((brain) => {
  const souls = new Map<string, SoulPaths>();
  // In this order, the newer place comes before the older ones.
  const paths = brain.under('_byan').map(({ path }) => path);
  for (const path of paths.sort()) {
    const [, inOwnFolder, inSharedFolder] = BYAN_SOUL.exec(path) ?? [];
    const id = inOwnFolder ?? inSharedFolder;
    if (id && !souls.has(simplify(id)))
      souls.set(simplify(id), pathsAt(id, path.replace(/(-memory)?\.md$/, '')));
  }
  const itself = byanItself(brain);
  const isWritten = brain.file(itself.soul) ?? brain.file(itself.journal);
  if (isWritten || (paths.length > 0 && !souls.has(BYAN))) souls.set(BYAN, itself);
  return souls;
});

/** Where an agent's soul and journal are, or would be. Undefined for a name that is nobody's. */
export function soulPaths(brain: Brain, name: string): SoulPaths | undefined {
  const agent = rosterOf(brain).find(name)?.id;
  const inByan = byanSoulsOf(brain).get(simplify(agent ?? name));
  if (!agent) return inByan;
  const own = pathsAt(agent, `${OWN_FOLDER}/${agent}/soul`);
  const prefersOwn = !inByan || (inByan.agent !== BYAN && brain.file(own.soul));
  return prefersOwn ? own : { ...inByan, agent };
}

/** Every agent that has a soul or a journal, by name. */
export const soulsOf = derive((brain): SoulPaths[] => {
  const names = [
    ...brain.under(OWN_FOLDER).flatMap(({ path }) => OWN_SOUL.exec(path)?.[1] ?? []),
    ...byanSoulsOf(brain).keys(),
  ];
  const souls = names
    .flatMap((name) => soulPaths(brain, name) ?? [])
    .filter(({ soul, journal }) => brain.file(soul) ?? brain.file(journal));
  return uniqueBy(souls, (paths) => paths.agent).sort((a, b) => (a.agent < b.agent ? -1 : 1));
});

export function hasSoul(brain: Brain, agent: string): boolean {
  return brain.file(soulPaths(brain, agent)?.soul ?? '') !== undefined;
}
