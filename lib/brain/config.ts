import { isTimeZone } from '@/lib/base/time';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import {
  entriesOf,
  entryOf,
  flagAt,
  get,
  isNull,
  textAt,
  type YamlProblem,
} from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import type { Brain } from './brain';
import { derive } from './derive';
import { warning, yamlFile, yamlRoot } from './documents';
import type { FileEdit } from './plan';

export const CONFIG_FILE = 'ambient/config';

// In English: it is the start of a file.
const NEW_CONFIG = '# What runs by itself. Anything not listed here is off.\nversion: 1\n';

/** The switches and their settings, which hold no free text. */
export const readConfig = derive((brain) => yamlRoot(brain, CONFIG_FILE));

export function readSwitch(brain: Brain, kind: 'agent' | 'schedule', id: string): boolean {
  return flagAt(readConfig(brain), `${kind}s`, id) ?? false;
}

export function editConfig(brain: Brain, edit: (text: string) => string): FileEdit {
  const file = yamlFile(brain, CONFIG_FILE);
  return { path: file?.path ?? `${CONFIG_FILE}.yml`, text: edit(file?.text ?? NEW_CONFIG) };
}

/** A switch that cannot be read is off, which its owner would not otherwise learn. */
export function configDiagnostics(brain: Brain): Diagnostic[] {
  const root = readConfig(brain);
  const briefing = get(root, 'briefing');
  const problems: YamlProblem[] = misspeltKeys(root, ['agents', 'schedules', 'briefing']);
  const switches = [
    ...entriesOf(get(root, 'agents')),
    ...entriesOf(get(root, 'schedules')),
    entryOf(briefing, 'on'),
  ];
  for (const entry of switches) {
    if (entry && !isNull(entry.node) && flagAt(entry.node) === undefined)
      problems.push({ line: entry.line, message: say('brain.switch-not-boolean') });
  }
  const zone = get(briefing, 'time_zone') ?? get(briefing, 'timezone');
  if (zone && !isTimeZone(textAt(zone) ?? 'UTC'))
    problems.push({ line: zone.line, message: say('brain.briefing-time-zone-invalid') });
  const path = yamlFile(brain, CONFIG_FILE)?.path;
  return problems.map(({ line, message }) => warning('invalid_setting', message, path, line));
}
