import { classOf } from '@/lib/access/policy';
import { commandLine } from '@/lib/base/shell-quoting';
import { splitLines } from '@/lib/base/text/lines';
import { get, keysOf, textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { documentOf, warning, yamlFile, yamlRoot } from '@/lib/brain/documents';
import { LEVELS_FILE } from '@/lib/brain/generation';
import { say, type Text } from '@/lib/contract/message';
import type { Observation } from './observation';

const SATELLITES_FILE = 'satellites.yml';

/** As CORTEX spells them: a folder ends with a slash. */
const declaredOf = derive((brain) => {
  const satellites = [...keysOf(get(yamlRoot(brain, 'satellites'), 'satellites'))]
    // One with a `chemin` lies outside the brain.
    .filter(([, { node }]) => !textAt(node, 'chemin'))
    .map(([name]) => `${name}/`);
  const levels = keysOf(get(yamlRoot(brain, LEVELS_FILE), 'entrees')).keys();
  return new Set([...levels, ...satellites, SATELLITES_FILE]);
});

/** The command that adds a line under a key. A list that is not one entry to a line is left to a person. */
function addition(file: BrainFile, key: string, line: string, text: Text): Observation['onDisk'] {
  const list = get(documentOf(file).root, key);
  const first = list?.kind === 'block' && splitLines(file.text)[(list.entries[0]?.line ?? 0) - 1];
  if (!first) return { text: say('health.declare-by-hand-remedy', { line, key, file: file.path }) };
  const indent = ' '.repeat(first.search(/\S/));
  // In English: Perl.
  const script = `$_ .= "$ENV{LINE}\\n" if /^${key}:/`;
  return {
    text,
    copy: commandLine('env', `LINE=${indent}${line}`, 'perl', '-pi', '-e', script, file.path),
  };
}

function remedyFor(brain: Brain, levels: BrainFile, entry: string): Observation['onDisk'] {
  if (!brain.isInProgramme(levels.path)) {
    // "?" leaves the level undecided. As `donnee`, the folder would be opened to forks.
    const line = `${JSON.stringify(entry)}: "?"`;
    return addition(levels, 'entrees', line, say('health.run-command-remedy'));
  }
  if (!entry.endsWith('/')) return { text: say('health.loose-root-file-remedy') };
  const line = `${JSON.stringify(entry.slice(0, -1))}: {}`;
  const text = say('health.declare-satellite-remedy');
  const satellites = brain.file(SATELLITES_FILE);
  if (satellites) return addition(satellites, 'satellites', line, text);
  // The commands of several folders may be run one after the other.
  const start = `[ -e ${SATELLITES_FILE} ] || echo satellites: > ${SATELLITES_FILE}`;
  return {
    text,
    copy: `${start}; ${commandLine('printf', '  %s\\n', line)} >> ${SATELLITES_FILE}`,
  };
}

/** Of these entries at the root, those that CORTEX's doctor would refuse. */
export function undeclaredFindings(brain: Brain, entries: readonly string[]): Observation[] {
  const levels = yamlFile(brain, LEVELS_FILE);
  if (!levels) return [];
  return entries
    .filter((entry) => !entry.startsWith('.') && !declaredOf(brain).has(entry))
    .filter((entry) => !['secret', 'private'].includes(classOf(brain, entry.replace(/\/$/, ''))))
    .map((entry) => ({
      ...warning('undeclared_root', say('health.undeclared-root', { entry })),
      subject: entry,
      onDisk: remedyFor(brain, levels, entry),
    }));
}

export function rootEntriesOf(brain: Brain): string[] {
  return brain
    .topLevel()
    .flatMap((name) => (brain.hasFolder(name) ? `${name}/` : brain.file(name) ? name : []))
    .sort();
}
