import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { requireFile } from '@/lib/access/view';
import type { WriteContext } from '@/lib/access/viewer';
import { parseYaml } from '@/lib/base/yaml/parse';
import { repairYaml } from '@/lib/base/yaml/repair';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { perFile } from '@/lib/brain/derive';
import { isManifestPath } from '@/lib/brain/manifests';
import { YAML_FILE } from '@/lib/brain/paths';
import { checkRevision, type Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';

/** The key under which this kind of file keeps a list that stands beside other keys. */
function itemsKey(brain: Brain, file: BrainFile): string | undefined {
  if (isManifestPath(brain, file.path)) return 'extras';
  return composeOf(brain).file === file ? 'add' : undefined;
}

/** Undefined unless it leaves the file with fewer mistakes. */
export const repairedText = perFile((file, brain: Brain) => {
  if (!YAML_FILE.test(file.path)) return undefined;
  const text = repairYaml(file.text, itemsKey(brain, file));
  return parseYaml(text).problems.length < parseYaml(file.text).problems.length ? text : undefined;
});

export function planRepair(
  { brain, viewer }: WriteContext,
  { path, revision }: ActionOf<'health.fix'>,
): Plan {
  const file = brain.file(requireFile(seenBy({ brain, viewer }), path).path);
  if (!file) throw notFound('file');
  checkRevision(file.path, file, revision);
  const text = repairedText(file, brain);
  if (text === undefined)
    throw new Refusal(
      'invalid',
      `${file.path} has no mistake that can be mended mechanically. Edit its text.`,
    );
  return { summary: `Mended the YAML of ${file.path}`, edits: [{ path: file.path, text }] };
}
