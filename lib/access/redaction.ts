import { wordsIn } from '@/lib/base/search/words';
import type { Brain } from '@/lib/brain/brain';
import { deriveByText } from '@/lib/brain/derive';
import { YAML_FILE } from '@/lib/brain/paths';
import { isText, mapText, type Text } from '@/lib/contract/message';
import { aliasOfClaim } from './hidden-claims';
import { CORE_LABEL, idNamesHidden, isHiddenWord } from './names';
import { perViewer } from './per-viewer';
import type { Viewer, Viewpoint } from './viewer';

export const REDACTED = `[${CORE_LABEL}]`;

/** Words that could be a path or an id. */
const WORD = /[\p{L}\p{N}_.~/\\][\p{L}\p{N}\p{M}_./\\#{}-]*/gu;
const CLOSING_PUNCTUATION = /(?<![.}-])[.}-]+$/;

/** What stands for a word that is hidden. Undefined for any other word. */
const standInsFor = perViewer(({ brain, viewer }) =>
  deriveByText((written) => {
    const word = written.replace(CLOSING_PUNCTUATION, '');
    // A claim may be called "work", but not every "work" in a sentence is that claim.
    const ids = /[\d_-]/.test(word) ? word.replace(YAML_FILE, '').split('/') : [];
    const alias = ids.map((id) => aliasOfClaim({ brain, viewer }, id)).find(Boolean);
    if (alias) return alias + written.slice(word.length);
    return isHiddenWord(brain, viewer, word) ? REDACTED : undefined;
  }),
);

export function mentionsHidden(brain: Brain, viewer: Viewer, text: Text): boolean {
  if (viewer.role !== 'fork') return false;
  return (String(text).match(WORD) ?? []).some(standInsFor({ brain, viewer }));
}

/** Free text of a record that the viewer may see, with each hidden path, agent or claim replaced. */
export function withoutHidden(brain: Brain, viewer: Viewer, text: string): string;
export function withoutHidden(brain: Brain, viewer: Viewer, text: Text): Text;
export function withoutHidden(brain: Brain, viewer: Viewer, text: Text): Text {
  if (viewer.role !== 'fork') return text;
  const standInFor = standInsFor({ brain, viewer });
  return mapText(text, (each) => each.replace(WORD, (word) => standInFor(word) ?? word));
}

/** How the viewer is told of the claim or the agent that holds a lock, or that sends a signal. */
export function shownId({ brain, viewer }: Viewpoint, id: string): string {
  const alias = aliasOfClaim({ brain, viewer }, id);
  return alias ?? (idNamesHidden(brain, viewer, id) ? REDACTED : withoutHidden(brain, viewer, id));
}

/** Data with every hidden name in its keys and strings replaced. */
export function shownData<T>({ brain, viewer }: Viewpoint, data: T): T {
  if (viewer.role !== 'fork') return data;
  const scrub = (value: unknown): unknown => {
    if (isText(value)) return withoutHidden(brain, viewer, value);
    if (Array.isArray(value)) return value.map(scrub);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [scrub(key), scrub(inner)]),
    );
  };
  return scrub(data) as T;
}

/**
 * The words by which a shown text may be found. The index holds what is hidden behind a stand-in, so
 * whether a search found the stand-in's own letters would tell of that.
 */
export function findableWords({ role }: Viewer, text: string): string[] {
  if (role !== 'fork') return wordsIn(text);
  return wordsIn(text.replaceAll(REDACTED, ' ').replace(/\blocked-[\da-z-]+/g, ' '));
}
