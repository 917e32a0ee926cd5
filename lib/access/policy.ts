import { findFrontMatter, parseFrontMatter } from '@/lib/base/markdown/markdown';
import { get, textsIn } from '@/lib/base/yaml/tree';
import { parseAgent } from '@/lib/brain/agent';
import { isAgentComplement, viewPathOf } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { copiedFrom, originalOf } from '@/lib/brain/copies';
import { perFile } from '@/lib/brain/derive';
import { canonical, MARKDOWN_FILE, normalizePath } from '@/lib/brain/paths';
import { layer0Of, levelsOf } from '@/lib/brain/public-facts';
import { CORE } from '@/lib/brain/roster';
import { scopeMarks } from '@/lib/brain/scope-marks';
import type { WordPlace } from '@/lib/brain/word-index';
import { Refusal } from '@/lib/contract/errors';
import { classOfName, type PathClass } from './classes';
import { workspaceAccess } from './isolation';
import { MISSING, type MissingKind } from './missing';
import { servesOwnBrain, type Role, type Viewer } from './viewer';
import { wholeOf } from './whole';

/** In rising order: each level includes those before it. */
const LEVELS = ['none', 'size', 'read', 'propose', 'edit'] as const;

export type Access = (typeof LEVELS)[number];

/** The one table that answers every question of access. `accessToClass` holds its exceptions. */
const TABLE: Record<PathClass, Record<Role, Access>> = {
  secret: { owner: 'none', fork: 'none', agent: 'none' },
  ledger: { owner: 'none', fork: 'none', agent: 'none' },
  kernel: { owner: 'size', fork: 'none', agent: 'read' },
  protocol: { owner: 'read', fork: 'none', agent: 'read' },
  gates: { owner: 'edit', fork: 'none', agent: 'read' },
  oversight: { owner: 'edit', fork: 'read', agent: 'propose' },
  instance: { owner: 'edit', fork: 'edit', agent: 'propose' },
  bulletin: { owner: 'read', fork: 'read', agent: 'edit' },
  focus: { owner: 'edit', fork: 'read', agent: 'edit' },
  state: { owner: 'read', fork: 'read', agent: 'read' },
  notes: { owner: 'edit', fork: 'edit', agent: 'edit' },
  personal: { owner: 'edit', fork: 'none', agent: 'read' },
  decision: { owner: 'edit', fork: 'none', agent: 'read' },
  soul: { owner: 'read', fork: 'none', agent: 'read' },
  own: { owner: 'edit', fork: 'none', agent: 'read' },
  private: { owner: 'edit', fork: 'none', agent: 'none' },
  unlisted: { owner: 'edit', fork: 'none', agent: 'edit' },
  other: { owner: 'read', fork: 'none', agent: 'read' },
};

/** The files that are the person's own, whichever view they get of their brain. */
const OWN_LAYER: PathClass[] = ['focus', 'personal', 'decision', 'own', 'private'];

export function marksKernel(text: string): boolean {
  const found = findFrontMatter(text);
  if (!found) return false;
  if (scopeMarks(text, found).has('kernel')) return true;
  // No value can be that word unless the YAML holds it, or an escape that may spell it.
  if (!/kernel|\\/.test(found.yaml.toLowerCase())) return false;
  const { root } = parseFrontMatter(text);
  const scopes = [get(root, 'scope'), get(root, 'brain', 'scope')].flatMap(textsIn);
  return scopes.some((scope) => scope.toLowerCase() === 'kernel');
}

// A note that cannot be read may carry the mark, so it counts as marked.
const isKernelNote = perFile((file) => file.problem !== undefined || marksKernel(file.text));

/** A copy of a marked note counts as marked, even if it is older than the mark. */
function isMarkedKernel(brain: Brain, path: string): boolean {
  const original = originalOf(path);
  const files = [...new Set([path, original])].flatMap((each) => brain.file(each) ?? []);
  return MARKDOWN_FILE.test(original) && files.some((file) => isKernelNote(file));
}

/** `NIVEAUX.yml` can make a path private, or a note. It never opens a secret or a kernel file. */
function classByLevel(brain: Brain, path: string): PathClass {
  const named = classOfName(path);
  const levelOf = levelsOf(brain);
  if (!levelOf || !['notes', 'other', 'bulletin', 'focus'].includes(named)) return named;
  const name = canonical(path);
  const level = levelOf(name);
  if (level.private || levelOf(originalOf(name)).private) return 'private';
  // Hidden folders hold settings that other programs obey, such as .claude/ and .github/.
  if (named !== 'other' || /(^|\/)\./.test(name)) return named;
  if (level.kind === 'data') return 'notes';
  return level.kind === 'unlisted' && MARKDOWN_FILE.test(name) ? 'unlisted' : named;
}

export function classOf(anyBrain: Brain, path: string): PathClass {
  const brain = wholeOf(anyBrain);
  const named = classByLevel(brain, path);
  if (named === 'kernel' && canonical(path).startsWith('profil/contexts/')) {
    return brain.hasFolder('contexts') ? named : 'instance';
  }
  const markable = ['notes', 'other', 'unlisted', 'decision'].includes(named);
  return markable && isMarkedKernel(brain, path) ? 'kernel' : named;
}

/** An agent that is hidden stays so in a stray copy of its file, and in the shipped file that it replaces. */
function isProjectAgent(brain: Brain, path: string): boolean {
  const isProject = (file: BrainFile) => {
    const agent = parseAgent(file);
    return agent?.zone === 'project' && agent.id !== CORE;
  };
  const file = brain.file(path);
  if (!file || !isProject(file)) return false;
  const original = copiedFrom(brain, path) ?? path;
  return [original, viewPathOf(original) ?? original].every((each) =>
    isProject((each !== path && brain.file(each)) || file),
  );
}

/** The owner's own files and Cosmos's settings lie in folders that `NIVEAUX.yml` calls kernel. */
function isInKernelZone(brain: Brain, viewer: Viewer, path: string, pathClass: PathClass): boolean {
  const levelOf = levelsOf(brain);
  if (!levelOf || (viewer.human && OWN_LAYER.includes(pathClass))) return false;
  const name = canonical(path);
  return (
    levelOf(name).kind === 'kernel' && !(pathClass === 'instance' && name.startsWith('profil/'))
  );
}

function tableAccess(brain: Brain, viewer: Viewer, path: string): Access {
  const pathClass = classOf(brain, path);
  const access = accessToClass(brain, viewer, path, pathClass);
  return allows(access, 'propose') && isInKernelZone(brain, viewer, path, pathClass)
    ? 'read'
    : access;
}

function accessToClass(brain: Brain, viewer: Viewer, path: string, pathClass: PathClass): Access {
  const { owner, [viewer.role]: granted } = TABLE[pathClass];
  const access = viewer.principal.forPerson && allows(granted, owner) ? owner : granted;
  const isolated = workspaceAccess(brain, viewer, path);
  if (isolated && allows(access, isolated)) return isolated;
  if (viewer.role === 'fork') {
    if (pathClass === 'protocol' && isProjectAgent(brain, path)) return 'read';
    if (pathClass === 'oversight' && viewer.ownBrain) return 'edit';
    const isTheirs = OWN_LAYER.includes(pathClass) || pathClass === 'unlisted';
    if (isTheirs && servesOwnBrain(viewer)) return 'edit';
  }
  return access;
}

export function allows(access: Access, needed: Access): boolean {
  return LEVELS.indexOf(access) >= LEVELS.indexOf(needed);
}

/** Through a symbolic link, the lesser of the access to the link and to its target. */
export function accessToFile(
  brain: Brain,
  viewer: Viewer,
  { path, realPath }: Pick<BrainFile, 'path' | 'realPath'>,
): Access {
  const access = tableAccess(wholeOf(brain), viewer, realPath);
  if (realPath === path) return access;
  const linkAccess = tableAccess(wholeOf(brain), viewer, path);
  return allows(linkAccess, access) ? access : linkAccess;
}

/** For a path as someone gave it, whether or not there is a file. */
export function accessTo(brain: Brain, viewer: Viewer, rawPath: string): Access {
  const path = normalizePath(rawPath);
  const realPath = path && brain.resolve(path);
  return path && realPath ? accessToFile(brain, viewer, { path, realPath }) : 'none';
}

export function mayRead(brain: Brain, viewer: Viewer, path: string): boolean {
  return allows(accessTo(brain, viewer, path), 'read');
}

export function mayEdit(brain: Brain, viewer: Viewer, path: string): boolean {
  return (
    !viewer.principal.readOnly && !layer0Of(brain).halt && accessTo(brain, viewer, path) === 'edit'
  );
}

/** The one answer for a thing that is hidden and a thing that is missing. */
export function notFound(kind: MissingKind): Refusal {
  return new Refusal('not_found', MISSING[kind]);
}

/** The owner sees the names and sizes of kernel files, so they may be told why one does not open. */
export function isKernelFileTo(brain: Brain, viewer: Viewer, path: string): boolean {
  return viewer.role === 'owner' && accessTo(brain, viewer, path) === 'size';
}

/** Where search keeps a file's words, if it may find the file. An agent is found once, under its name in `agents/`. */
export function wordPlaceOf(brain: Brain, { path, realPath }: BrainFile): WordPlace | undefined {
  const pathClass = classOf(brain, path);
  const isLeftOut = [pathClass, classOf(brain, realPath)].some((each) =>
    ['secret', 'ledger', 'private'].includes(each),
  );
  if (isLeftOut || viewPathOf(path) || isAgentComplement(path)) return undefined;
  if (levelsOf(brain)?.(canonical(path)).indexed === false) return undefined;
  // What a link or a stray copy may show depends on another file, which can change without it.
  if (pathClass === 'kernel' || realPath !== path || originalOf(path) !== path) return 'memory';
  if (pathClass === 'protocol' && !isProjectAgent(brain, path)) return 'memory';
  return pathClass === 'notes' && !canonical(path).startsWith('workspace/') ? 'common' : 'gated';
}
