import type { Agent } from '@/lib/brain/agent';
import type { Brain } from '@/lib/brain/brain';
import { normalizePath, splitPointer } from '@/lib/brain/paths';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { unlocks } from '@/lib/brain/tiers';
import type { Diagnostic } from '@/lib/contract/common';
import { classOfName } from './classes';
import { accessTo, mayRead, notFound } from './policy';
import type { Reader, Viewer } from './viewer';

export const CORE_LABEL = 'CORTEX core';

/** Whether the viewer gets the agent whole: its node, its card and its protocol. */
export function seesAgent(brain: Brain, viewer: Viewer, agent: Agent): boolean {
  if (viewer.role === 'fork' && (agent.zone !== 'project' || agent.id === CORE)) return false;
  return agent.file.path === agent.file.realPath || mayRead(brain, viewer, agent.file.path);
}

/** A fork also knows, by name alone, the kernel agents that its tier can invoke. */
export function knowsAgent(brain: Brain, viewer: Viewer, agent: Agent): boolean {
  if (seesAgent(brain, viewer, agent)) return true;
  if (agent.zone !== 'kernel' || agent.file.path !== agent.file.realPath) return false;
  return unlocks(brain, viewer.tier, 'agents', agent.id);
}

/** The graph node on which an agent shows for this viewer, if it shows. */
export function nodeFor(brain: Brain, viewer: Viewer, name: string): string | undefined {
  if (name === HUMAN) return HUMAN;
  const agent = rosterOf(brain).find(name);
  if (!agent) return undefined;
  if (seesAgent(brain, viewer, agent)) return agent.id;
  return viewer.role === 'fork' && agent.zone !== 'personal' ? CORE : undefined;
}

/** Whether a name or a path, as a manifest, a claim or a run gives it, is hidden from a fork. */
export function isHiddenName(brain: Brain, viewer: Viewer, name: string): boolean {
  if (viewer.role !== 'fork') return false;
  const agent = rosterOf(brain).find(name.replace(/^agent:/, ''));
  if (agent) return !knowsAgent(brain, viewer, agent);

  const { path } = splitPointer(name);
  const normalized = normalizePath(path);
  if (!normalized) return /\w/.test(path) && path.includes('/');
  // Scopes also name projects and outside folders. Those are not the brain's, so not hidden.
  if (classOfName(normalized) === 'other' && !brain.file(normalized)) return false;
  return accessTo(brain, viewer, normalized) === 'none';
}

/** Words that could be a path or an agent's id. */
const WORD = /[\p{L}\p{N}_.~/\\][\p{L}\p{N}\p{M}_./\\#{}-]*/gu;

function hiddenWord(brain: Brain, viewer: Viewer, word: string): boolean {
  const name = word.replace(/(?<![.}-])[.}-]+$/, '');
  // Bare words such as "agents" or "scripts" are prose, not folders.
  const isPath = /[./\\]\S|\/$|^mysecrets/i.test(name) && !name.startsWith('//');
  if (!isPath && !rosterOf(brain).find(name)) return false;
  if (isHiddenName(brain, viewer, name)) return true;
  const agent = /^[^/]+\.md$/.test(name) && rosterOf(brain).find(name.slice(0, -3));
  return !!agent && !knowsAgent(brain, viewer, agent);
}

export function mentionsHidden(brain: Brain, viewer: Viewer, text: string): boolean {
  if (viewer.role !== 'fork') return false;
  return (text.match(WORD) ?? []).some((word) => hiddenWord(brain, viewer, word));
}

/** Free text, with each hidden path or agent in it replaced. */
export function withoutHidden(brain: Brain, viewer: Viewer, text: string): string {
  if (viewer.role !== 'fork') return text;
  return text.replace(WORD, (word) => (hiddenWord(brain, viewer, word) ? `[${CORE_LABEL}]` : word));
}

/** Those about files that the viewer may read, and that name nothing hidden. */
export function visibleDiagnostics<T extends Diagnostic>(
  brain: Brain,
  viewer: Viewer,
  diagnostics: readonly T[],
): T[] {
  return diagnostics.filter(
    ({ code, path, message }) =>
      // A halt stops everyone, so everyone is told which file to restore.
      code === 'halted' ||
      ((path === undefined || mayRead(brain, viewer, path)) &&
        !mentionsHidden(brain, viewer, message)),
  );
}

/** Data with every hidden name in its keys and strings replaced. */
export function shownData<T>({ brain, viewer }: Reader, data: T): T {
  if (viewer.role !== 'fork') return data;
  const scrub = (value: unknown): unknown => {
    if (typeof value === 'string') return withoutHidden(brain, viewer, value);
    if (Array.isArray(value)) return value.map(scrub);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [scrub(key), scrub(inner)]),
    );
  };
  return scrub(data) as T;
}

export function visibleAgent(brain: Brain, viewer: Viewer, name: string): Agent {
  const agent = rosterOf(brain).find(name);
  if (!agent || !seesAgent(brain, viewer, agent)) throw notFound('agent');
  return agent;
}
