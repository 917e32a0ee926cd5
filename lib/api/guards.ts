import { isHiddenEntry } from '@/lib/access/folding';
import { hiddenIn } from '@/lib/access/hidden-in';
import { nodeFor } from '@/lib/access/names';
import { accessTo, classOf } from '@/lib/access/policy';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import type { WriteContext } from '@/lib/access/viewer';
import { keysOf } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { COMPOSE_FILE, readTiers } from '@/lib/brain/compose';
import { documentOf, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { isComplementPath, isManifestPath, parseSession } from '@/lib/brain/manifests';
import { YAML_FILE } from '@/lib/brain/paths';
import { readRouting, ROUTING_FILE } from '@/lib/brain/routing';
import { tierInCycle } from '@/lib/brain/tiers';
import {
  isWorkflowPath,
  parseWorkflow,
  workflowDiagnostics,
} from '@/lib/brain/workflows/workflows';
import type { Diagnostic } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';

export interface Versions {
  path: string;
  before: BrainFile | undefined;
  after: BrainFile | undefined;
  restored: BrainFile | undefined;
  copied: boolean;
}

function isNamed(path: string, name: string): boolean {
  return path.toLowerCase().replace(YAML_FILE, '') === name;
}

function differ(a: string[], b: string[]): boolean {
  return a.toSorted().join('\n') !== b.toSorted().join('\n');
}

/** What is wrong with a configuration file. Notes are free text, and have nothing to get wrong. */
export function schemaDiagnostics(brain: Brain, file: BrainFile | undefined): Diagnostic[] {
  if (!file) return [];
  const { path } = file;
  const isSettings = ['instance', 'gates', 'oversight'].includes(classOf(brain, file.realPath));
  if (!isSettings && !isComplementPath(path)) return [];
  const document = documentOf(file);
  const diagnostics = syntaxDiagnostics(file, document);
  const needsKeys = isManifestPath(brain, path) || isNamed(path, COMPOSE_FILE);
  if (needsKeys && keysOf(document.root).size === 0) {
    diagnostics.push(warning('empty_file', say('api.file-has-no-keys'), path, 1));
  }
  const cyclic = isNamed(path, COMPOSE_FILE) && tierInCycle(readTiers(document.root));
  if (cyclic) {
    const message = say('api.tier-cycle-refused', { id: cyclic.id });
    diagnostics.push(warning('tier_cycle', message, path, cyclic.line));
  }
  if (isWorkflowPath(path)) return workflowDiagnostics(brain, parseWorkflow(file));
  if (isNamed(path, ROUTING_FILE))
    for (const found of readRouting(brain, file).diagnostics) diagnostics.push(found);
  return diagnostics;
}

/** Mistakes that a file has already may stay, so that real files can be edited. None may be added. */
export function guardSchema(
  context: WriteContext,
  { path, before, after, restored, copied }: Versions,
): void {
  const { brain } = context;
  if (copied) return;
  const known = [before, restored]
    .flatMap((file) => schemaDiagnostics(brain, file))
    .map(({ message }) => String(message));
  const added = schemaDiagnostics(brain, after).filter(({ message, severity }) => {
    if (severity === 'info') return false;
    const index = known.indexOf(String(message));
    if (index !== -1) known.splice(index, 1);
    return index === -1;
  });
  if (added.length === 0) return;
  const shown = visibleDiagnostics(context, added, after);
  const cause = shown[0]?.message ?? say('api.locked-block-broken');
  const line = (shown[0] ?? added[0])?.line ?? 1;
  throw new Refusal('invalid', say('api.line', { path, line, cause }), { diagnostics: shown });
}

export function guardManifest(
  { brain, viewer }: WriteContext,
  { path, before, after, copied }: Versions,
): void {
  if (!(isManifestPath(brain, path) || isComplementPath(path)) || (copied && !before)) return;
  const locked = (file: BrainFile | undefined, withCore: boolean) =>
    (file ? parseSession(file).entries : [])
      .filter(({ layer, file: target }) =>
        layer === 'L0' ? withCore : isHiddenEntry(brain, viewer, layer, target),
      )
      .map(({ layer, text }) => `${layer} ${text}`);
  // Creating or deleting a manifest adds or removes its L0, which is no edit of L0.
  const withCore = !!after && (!!before || viewer.role === 'fork');
  if (!(copied && !after) && differ(locked(before, withCore), locked(after, withCore)))
    throw forbidden('api.core-entry-change-refused');
  const secrets = (file: BrainFile | undefined) =>
    (file ? parseSession(file).entries : []).filter(
      ({ layer, file: target }) => layer !== 'L0' && accessTo(brain, viewer, target) === 'none',
    ).length;
  if (!copied && secrets(after) > secrets(before)) throw forbidden('api.manifest-entry-forbidden');
}

/** Whatever the file, a fork's edit leaves alone all that is hidden from it. */
export function guardHidden(
  { brain, viewer }: WriteContext,
  { path, before, after, copied }: Versions,
): void {
  if (viewer.role !== 'fork' || isComplementPath(path)) return;
  if (isNamed(path, ROUTING_FILE)) {
    const foreign = (file: BrainFile | undefined) =>
      [...(file ? readRouting(brain, file).settings.values() : [])]
        .filter(({ from, to }) => ![from, to].every((end) => nodeFor(brain, viewer, end) === end))
        .map(({ from, to, enabled, signals }) => JSON.stringify([from, to, enabled, signals]));
    if (differ(foreign(before), foreign(after))) throw forbidden('api.route-edit-forbidden');
  }
  // A manifest is compared entry by entry instead, which also covers entries that share a line.
  if (isManifestPath(brain, path) || (copied && !before)) return;
  const was = hiddenIn({ brain, viewer }, path, before);
  const now = hiddenIn({ brain, viewer }, path, after);
  // A line that an edit moves out of its hidden record would be shown from then on.
  const stillFolded = new Set(now.lines);
  const dropsLine = was.lines.some((line) => !stillFolded.has(line));
  if (dropsLine || differ(was.names, now.names)) throw forbidden('api.core-change-refused');
}
