import type { Brain } from './brain';
import { rosterOf } from './roster';

/** Where an agent's soul and journal are, or would be. Undefined for a name that is nobody's. */
export function soulPaths(brain: Brain, name: string) {
  const agent = rosterOf(brain).find(name)?.id;
  const id = agent ?? name;
  const inModule = brain
    .under('_byan')
    .map(({ path }) => /^(_byan\/[^/]+\/agents\/(.+)-soul)(?:-memory)?\.md$/.exec(path))
    .find((match) => match?.[2] === id)?.[1];
  const isByan = id.toLowerCase() === 'byan' && brain.hasFolder('_byan');
  const own = `agent-memory/${id}/soul`;
  const hasOwn = agent && brain.file(`${own}.md`);
  const base = isByan ? '_byan/soul' : hasOwn ? own : (inModule ?? (agent && own));
  return base
    ? { agent: isByan ? 'byan' : id, soul: `${base}.md`, journal: `${base}-memory.md` }
    : undefined;
}

export function hasSoul(brain: Brain, agent: string): boolean {
  return brain.file(soulPaths(brain, agent)?.soul ?? '') !== undefined;
}
