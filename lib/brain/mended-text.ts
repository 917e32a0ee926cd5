import { repairYaml } from '@/lib/base/yaml/repair';
import type { Brain, BrainFile } from './brain';
import { composeOf } from './compose';
import { isManifestPath } from './manifests';

/** The key under which this kind of file keeps a list that stands beside other keys. */
function itemsKey(brain: Brain, file: BrainFile): string | undefined {
  if (isManifestPath(brain, file.path)) return 'extras';
  return composeOf(brain).file === file ? 'add' : undefined;
}

/** A version of a YAML file, with the mistakes mended that can be mended mechanically. */
export function mendedText(brain: Brain, file: BrainFile, text = file.text): string {
  return repairYaml(text, itemsKey(brain, file));
}
