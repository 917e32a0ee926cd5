import { flagAt } from '@/lib/base/yaml/tree';
import type { Brain } from './brain';
import { yamlFile, yamlRoot } from './documents';
import type { FileEdit } from './plan';

export const CONFIG_FILE = 'ambient/config';

const NEW_CONFIG = '# What runs by itself. Anything not listed here is off.\nversion: 1\n';

export function isSwitchedOn(brain: Brain, kind: 'agent' | 'schedule', id: string): boolean {
  return flagAt(yamlRoot(brain, CONFIG_FILE), `${kind}s`, id) ?? false;
}

export function editConfig(brain: Brain, edit: (text: string) => string): FileEdit {
  const file = yamlFile(brain, CONFIG_FILE);
  return { path: file?.path ?? `${CONFIG_FILE}.yml`, text: edit(file?.text ?? NEW_CONFIG) };
}
