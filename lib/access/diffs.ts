import { diffTexts } from '@/lib/base/merge/diff';
import { maskText } from '@/lib/base/secrets/mask';
import type { Brain } from '@/lib/brain/brain';
import type { Diff } from '@/lib/contract/write';
import { foldText, withoutHiddenRoutes } from './folding';
import { classOf } from './policy';
import type { Viewer } from './viewer';

/** Masked before it is compared, since a hunk could cut a private key off from its heading. */
export function diffFor(
  brain: Brain,
  viewer: Viewer,
  path: string,
  before: string | null,
  after: string | null,
): Diff {
  const seen = (text: string) =>
    viewer.role === 'fork' && classOf(brain, path) === 'protocol'
      ? withoutHiddenRoutes(brain, viewer, text)
      : foldText(brain, viewer, path, text).text;
  const shown = (text: string | null) => (text === null ? null : maskText(seen(text)));
  return diffTexts(path, shown(before), shown(after));
}

export function tierDiff({ path, from, to }: { path: string; from: string; to: string }): Diff {
  // In English: this is YAML.
  return diffTexts(path, `tier: ${from}`, `tier: ${to}`);
}
