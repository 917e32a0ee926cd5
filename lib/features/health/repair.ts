import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { requireFile } from '@/lib/access/view';
import { parseYaml } from '@/lib/base/yaml/parse';
import type { Brain } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { mendedText } from '@/lib/brain/mended-text';
import { YAML_FILE } from '@/lib/brain/paths';
import { checkRevision } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';

/** Undefined unless it leaves the file with fewer mistakes. */
export const repairedText = perFile((file, brain: Brain) => {
  if (!YAML_FILE.test(file.path)) return undefined;
  const text = mendedText(brain, file);
  return parseYaml(text).problems.length < parseYaml(file.text).problems.length ? text : undefined;
});

export const planRepair: Planner<'health.fix'> = ({ brain, viewer }, { path, revision }) => {
  const file = brain.file(requireFile(seenBy({ brain, viewer }), path).path);
  if (!file) throw notFound('file');
  checkRevision(file.path, file, revision);
  const text = repairedText(file, brain);
  if (text === undefined) throw invalid('health.nothing-to-mend', { path: file.path });
  return {
    summary: say('health.yaml-mended', { path: file.path }),
    edits: [{ path: file.path, text }],
  };
};
