import { normalizePath } from '@/lib/brain/paths';
import { say, type Translatable } from '@/lib/contract/message';
import type { Permission, ShownPermission } from '@/lib/contract/worker';
import { classOfName } from './classes';
import { CORE_LABEL } from './names';
import { isKernelFileTo, mayRead } from './policy';
import type { Viewpoint } from './viewer';
import { wholeOf } from './whole';

const WORD = /[^\s"'`=<>|;&(),]+/g;

/** Programs whose arguments are text to find in a file or to put in it, and a here-document. */
const CARRIES_TEXT = /<<|\b(?:[ef]?grep|rg|sed|awk|perl|echo|printf|tee)\b/;

const isSecret = (path: string) => classOfName(path.replaceAll('\\', '/')) === 'secret';

/** The file of the brain that a word may name from some folder, if the viewer may not read it. */
export function hiddenFileNamedBy({ brain, viewer }: Viewpoint, word: string): string | undefined {
  return word
    .split('/')
    .map((_, index, parts) => parts.slice(index).join('/'))
    .find((tail) => wholeOf(brain).file(tail) && !mayRead(brain, viewer, tail));
}

export const wordsOfCommand = (command: string) => command.match(WORD) ?? [];

function hiddenFilesIn(
  viewpoint: Viewpoint,
  { file, detail }: Permission,
  located: string | undefined,
) {
  if (located !== undefined && normalizePath(located) !== undefined)
    return mayRead(viewpoint.brain, viewpoint.viewer, located) ? [] : [located];
  if (located !== undefined) return [];
  return (file ? [file] : wordsOfCommand(detail)).flatMap(
    (word) => hiddenFileNamedBy(viewpoint, word) ?? [],
  );
}

/**
 * The one rule for sessions and runs: Allow is offered only when `notShown` is null. `located` is
 * the request's file as the engine placed it: relative in the brain, and absolute outside it.
 */
export function seenPermission(
  viewpoint: Viewpoint,
  permission: Permission,
  located?: string,
): Translatable<ShownPermission> {
  const { brain, viewer } = viewpoint;
  const { tool, target, detail, command, file, edits } = permission;
  const without = (named: string) => {
    const notShown = say('live.not-shown', { cause: 'hidden' });
    return { tool, target: named, detail: named, notShown };
  };
  const names = hiddenFilesIn(viewpoint, permission, located).map((path) =>
    isKernelFileTo(brain, viewer, path) ? path : CORE_LABEL,
  );
  // A command's words may be the text of the file that it names, as with sed or grep. A read has none.
  const onlyReads = file !== undefined && !edits;
  if (names.includes(CORE_LABEL) || (names.length > 0 && !onlyReads))
    return without([...new Set(names)].join(', '));
  if (edits && file && isSecret(file)) return without(target);
  const secrets = !file && CARRIES_TEXT.test(detail) ? wordsOfCommand(detail).filter(isSecret) : [];
  if (secrets.length > 0) return without([...new Set(secrets)].join(', '));
  // A run's log that came from another copy of the brain has the tool alone.
  const cause = permission.fingerprint ? permission.gap : 'lost';
  return {
    tool,
    target,
    detail,
    command,
    notShown: cause ? say('live.not-shown', { cause }) : null,
  };
}
