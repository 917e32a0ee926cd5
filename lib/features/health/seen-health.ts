import { accessTo, mayEdit } from '@/lib/access/policy';
import type { Viewpoint } from '@/lib/access/viewer';
import { sumSizes } from '@/lib/base/footprint/count-once';
import { sumOf } from '@/lib/base/lists';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { perFile } from '@/lib/brain/derive';
import { rosterOf } from '@/lib/brain/roster';
import { deriveUnfiltered, unfiltered } from '@/lib/brain/unfiltered';
import { say, type Translatable } from '@/lib/contract/message';
import type { Finding } from '@/lib/contract/views/health';
import { driftOf } from '@/lib/features/sessions/drift';
import { resolveSession, type Simulation } from '@/lib/features/sessions/resolve';
import { visibleSession } from '@/lib/features/sessions/visibility';
import { fileScansOf } from './file-scan';
import type { Observation } from './observation';
import { repairedText } from './repair';

// The gate of Health. What it exports from the whole brain are totals, digests, and fixes of files
// that the viewer may edit.

/** Largest first. */
const alwaysFilesOf = deriveUnfiltered((brain) =>
  fileScansOf(brain)
    .flatMap(({ path, alwaysLines: lines }) => (lines > 0 ? [{ path, lines }] : []))
    .sort((a, b) => b.lines - a.lines),
);

const sumLines = (files: readonly { lines: number }[]) => sumOf(files, ({ lines }) => lines);

export const alwaysLinesOf = deriveUnfiltered((brain) => sumLines(alwaysFilesOf(brain)));

/** Largest first. Of the files that are hidden from the viewer, it gives the total alone. */
export function seenAlwaysFiles({ brain, viewer }: Viewpoint) {
  const files = alwaysFilesOf(brain).filter(({ path }) => accessTo(brain, viewer, path) !== 'none');
  return { files, hiddenLines: alwaysLinesOf(brain) - sumLines(files) };
}

const markedFilesOf = deriveUnfiltered(
  (brain) =>
    new Set(
      fileScansOf(brain)
        .filter(({ alwaysLines }) => alwaysLines > 0)
        .map(({ path }) => brain.file(path)?.realPath),
    ),
);

/** The lines that a manifest loads, and how many of them are in files marked `context_tier: always`. */
export function alwaysShareOf({ brain, viewer }: Viewpoint, id: string, simulation: Simulation) {
  const whole = unfiltered(brain);
  const { entries, total } = resolveSession(whole, visibleSession(whole, viewer, id), simulation);
  const marked = entries.filter(({ file }) => file && markedFilesOf(brain).has(file.realPath));
  return { lines: total.lines, always: sumSizes(marked.map(({ size }) => size)).lines };
}

export const hasVersionManifest = deriveUnfiltered((brain) => driftOf(brain).hasManifest);

/** FNV-1a, so that the ledger holds no line of a file. */
function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of text.normalize('NFC'))
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

const linesOf = perFile((file) => splitLines(file.text));

/** Neither the message nor the line's number: a translation or an edit above must not change it. */
export function findingKey(brain: Brain, { code, path = '', line, subject }: Observation): string {
  const file = subject === undefined && line ? unfiltered(brain).file(path) : undefined;
  const text = file && line ? linesOf(file)[line - 1]?.trim().slice(0, 500) : undefined;
  return `${code}:${digest(`${path}\n${subject ?? text ?? ''}`)}`;
}

/** For a name in a tier's list of agents that is nobody's. */
function tierListFix(
  brain: Brain,
  { path, line }: Translatable<Finding>,
): Translatable<Finding['fix']> {
  const { file, tiers } = composeOf(brain);
  const tier = tiers.find(({ agents }) => agents.names.some((name) => name.line === line));
  if (!file || file.path !== path || !tier || tier.agents.all) return undefined;
  const value = tier.agents.names
    .filter((name) => name.line !== line || rosterOf(brain).find(name.text))
    .map(({ text }) => text);
  return {
    label: say('health.remove-the-name'),
    action: { type: 'gates.set', tier: tier.id, field: 'agents', value, revision: file.revision },
  };
}

/** Only for a file that the viewer may edit. */
export function fixOf(
  { brain, viewer }: Viewpoint,
  finding: Translatable<Finding>,
  path: string,
): Translatable<Finding['fix']> {
  if (!mayEdit(brain, viewer, path)) return undefined;
  const whole = unfiltered(brain);
  const [seen, file] = [brain.file(path), whole.file(path)];
  if (finding.code === 'unknown_agent') return tierListFix(whole, finding);
  if (finding.code !== 'invalid_yaml' || !seen || !file || !repairedText(file, whole))
    return undefined;
  return {
    label: say('health.mend-the-yaml'),
    action: { type: 'health.fix', path, revision: seen.revision },
  };
}
