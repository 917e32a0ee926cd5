import { splitLines } from '@/lib/base/text/lines';
import { entriesOf, textsAt, type YamlNode } from '@/lib/base/yaml/tree';
import type { BrainFile } from '@/lib/brain/brain';
import { documentOf } from '@/lib/brain/documents';
import { foldText } from './folding';
import { isHiddenName } from './names';
import type { Viewpoint } from './viewer';

/** Keys whose values are agents or files. Elsewhere, a word that is also an agent's name is prose. */
const NAMING_KEY = /^(agents?|spawn|scope|files|items|from|to)$/i;

function namesIn(node: YamlNode | undefined): string[] {
  return entriesOf(node).flatMap(({ key = '', node: child }) => [
    ...(NAMING_KEY.test(key) ? textsAt(child) : []),
    ...namesIn(child),
  ]);
}

/** The names and the folded lines of a file that are hidden from the viewer. */
export function hiddenIn({ brain, viewer }: Viewpoint, path: string, file: BrainFile | undefined) {
  return {
    names: namesIn(file && documentOf(file).root).filter((name) =>
      isHiddenName(brain, viewer, name),
    ),
    lines: foldText(brain, viewer, path, file?.text ?? '')
      .blocks.flatMap(splitLines)
      .map((line) => line.trim()),
  };
}

/** A fork cannot delete such a file, since what is hidden would go with it. */
export function holdsHidden(viewpoint: Viewpoint, file: BrainFile): boolean {
  if (viewpoint.viewer.role !== 'fork') return false;
  const { names, lines } = hiddenIn(viewpoint, file.path, file);
  return names.length > 0 || lines.length > 0;
}
