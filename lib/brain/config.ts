import { flagAt } from '@/lib/base/yaml/tree';
import type { Brain } from './brain';
import { yamlFile, yamlRoot } from './documents';
import type { FileEdit } from './plan';
import { deriveUnfiltered } from './unfiltered';

export const CONFIG_FILE = 'ambient/config';

const NEW_CONFIG = '# What runs by itself. Anything not listed here is off.\nversion: 1\n';

/** The switches and their settings, which hold no free text. */
export const configOf = deriveUnfiltered((brain) => yamlRoot(brain, CONFIG_FILE));

export function isSwitchedOn(brain: Brain, kind: 'agent' | 'schedule', id: string): boolean {
  return flagAt(configOf(brain), `${kind}s`, id) ?? false;
}

export function editConfig(brain: Brain, edit: (text: string) => string): FileEdit {
  const file = yamlFile(brain, CONFIG_FILE);
  return { path: file?.path ?? `${CONFIG_FILE}.yml`, text: edit(file?.text ?? NEW_CONFIG) };
}
