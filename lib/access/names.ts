import type { Agent } from '@/lib/brain/agent';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { deriveByText, deriveEach } from '@/lib/brain/derive';
import { normalizePath, splitPointer } from '@/lib/brain/paths';
import { statedDescription, unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, idFinderOf, rosterOf } from '@/lib/brain/roster';
import { perViewer } from './per-viewer';
import { accessTo, accessToFile, allows, classOf } from './policy';
import type { Viewer, Viewpoint } from './viewer';
import { wholeOf } from './whole';

// In English: it stands in for paths and ids, which programs compare.
export const CORE_LABEL = 'CORTEX core';

/** Whether the viewer gets the agent whole: its node, its card and its protocol. */
export function seesAgent(brain: Brain, viewer: Viewer, agent: Agent): boolean {
  return allows(accessToFile(brain, viewer, agent.file), 'read');
}

/** A fork also knows, by name alone, the kernel agents that its tier can invoke. */
export function knowsAgent(brain: Brain, viewer: Viewer, agent: Agent): boolean {
  if (seesAgent(brain, viewer, agent)) return true;
  // A link to any other place than the view's sources may be to a file that only looks like an agent.
  const { path, realPath } = agent.file;
  if (agent.zone !== 'kernel' || (path !== realPath && !viewPathOf(realPath))) return false;
  return unlocks(brain, viewer.tier, 'agents', agent.id);
}

/** What a viewer gets of an agent: all of it, its name, only its place in the core, or nothing. */
type Sight = 'whole' | 'name' | 'core' | 'none';

/** An edit of an agent seldom changes this, so the records that name it are not judged again. */
const sightsFor = perViewer(({ brain, viewer }) =>
  deriveEach(({ id }: { id: string }): Sight => {
    const agent = rosterOf(brain).agents.get(id);
    if (!agent) return 'none';
    if (seesAgent(brain, viewer, agent)) return 'whole';
    if (knowsAgent(brain, viewer, agent)) return 'name';
    return agent.zone === 'personal' ? 'none' : 'core';
  }),
);

/** The agent that a name stands for, if any, and whether the viewer may not even know of it. */
export function agentNamed(brain: Brain, viewer: Viewer, name: string) {
  const found = idFinderOf(wholeOf(brain))(name);
  if (!found) return undefined;
  const sight = sightsFor({ brain, viewer })(found);
  return { id: found.id, sight, hidden: sight === 'core' || sight === 'none' };
}

/** The agents that the viewer knows of, with no more than they may know of each. */
export function knownAgents({ brain, viewer }: Viewpoint) {
  return [...rosterOf(wholeOf(brain)).agents.values()]
    .filter((agent) => knowsAgent(brain, viewer, agent))
    .map((agent) => ({
      id: agent.id,
      zone: agent.zone,
      description: statedDescription(brain, agent),
    }));
}

/** The graph node on which an agent shows for this viewer, if it shows. */
export function nodeFor(brain: Brain, viewer: Viewer, name: string): string | undefined {
  if (name === HUMAN) return HUMAN;
  const agent = agentNamed(brain, viewer, name);
  if (!agent) return name === CORE && viewer.role === 'fork' ? CORE : undefined;
  if (agent.sight === 'whole') return agent.id;
  return viewer.role === 'fork' && agent.sight !== 'none' ? CORE : undefined;
}

const hiddenNamesFor = perViewer(({ brain, viewer }) =>
  deriveByText((name) => {
    const agent = agentNamed(brain, viewer, name.replace(/^agent:/, ''));
    if (agent) return agent.hidden;

    const { path } = splitPointer(name);
    const normalized = normalizePath(path);
    if (!normalized) return /\w/.test(path) && path.includes('/');
    // Scopes also name projects and outside folders. Those are not the brain's, so not hidden.
    const isKnown = !['other', 'unlisted'].includes(classOf(brain, normalized));
    if (!isKnown && !brain.file(normalized)) return false;
    return accessTo(brain, viewer, normalized) === 'none';
  }),
);

/** Whether a name or a path, as a manifest, a claim or a run gives it, is hidden from a fork. */
export function isHiddenName(brain: Brain, viewer: Viewer, name: string): boolean {
  return viewer.role === 'fork' && hiddenNamesFor({ brain, viewer })(name);
}

/** No real id has more parts, and the search below is quadratic in them. */
const MOST_ID_PARTS = 24;

/**
 * Whether an id such as `sess-20260322-1400-diary` holds the name of an agent that is hidden from
 * the viewer. The longest name wins: `todo-scribe` is not a mention of `scribe`.
 */
export function idNamesHidden(brain: Brain, viewer: Viewer, id: string): boolean {
  if (viewer.role !== 'fork') return false;
  const parts = [...id.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].slice(0, MOST_ID_PARTS);
  const ends = parts.map(({ index, 0: text }) => index + text.length).reverse();
  let readUpTo = 0;
  for (const { index: start } of parts) {
    for (const end of ends) {
      if (start < readUpTo || end <= start) break;
      const agent = agentNamed(brain, viewer, id.slice(start, end));
      if (agent?.hidden) return true;
      if (agent) readUpTo = end;
    }
  }
  return false;
}

/** Whether one word of a sentence is a hidden path, a hidden agent, or a session's id that names one. */
export function isHiddenWord(brain: Brain, viewer: Viewer, word: string): boolean {
  if (/^sess-|\d{4}/i.test(word) && idNamesHidden(brain, viewer, word)) return true;
  // Bare words such as "agents" or "scripts" are prose, not folders.
  const isPath = /[./\\]\S|\/$|^mysecrets/i.test(word) && !word.startsWith('//');
  if (!isPath && !agentNamed(brain, viewer, word)) return false;
  if (isHiddenName(brain, viewer, word)) return true;
  const agent = /^[^/]+\.md$/.test(word) && agentNamed(brain, viewer, word.slice(0, -3));
  return !!agent && agent.hidden;
}
