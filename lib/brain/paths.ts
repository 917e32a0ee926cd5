export const YAML_FILE = /\.ya?ml$/i;
export const MARKDOWN_FILE = /\.md$/i;

/** A brain-relative path with `.`, `..` and backslashes resolved. Undefined if it leads outside. */
export function normalizePath(path: string): string | undefined {
  if (/^([/\\~]|[a-z]:)|[\0-\x1f]/i.test(path)) return undefined;
  const segments: string[] = [];
  for (const segment of path.split(/[/\\]/)) {
    if (segment === '..') {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments.join('/') || undefined;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The base name without its extension. */
export function stem(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, '');
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Whether `path` is `container` or lies in it. */
export function contains(container: string, path: string): boolean {
  return container === '' || path === container || path.startsWith(`${container}/`);
}

/** Splits `agents/coach.md#detail`. */
export function splitPointer(entry: string): { path: string; anchor: string | undefined } {
  const hash = entry.indexOf('#');
  if (hash === -1) return { path: entry.trim(), anchor: undefined };
  return { path: entry.slice(0, hash).trim(), anchor: entry.slice(hash + 1).trim() || undefined };
}

/** The same for every way in which a file name, a claim or a boot line spells one project. */
export function projectKey(name: string): string {
  return name.trim().normalize('NFC').toLowerCase();
}

export const isSameProject = (a: string | null | undefined, b: string) =>
  projectKey(a ?? '') === projectKey(b);

/** The spelling that is the same for all names that some file system takes for one file. */
export function canonical(path: string): string {
  return path
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase()
    .replace(/(::\$data|(?<![. ])[. ]+)(?=\/|$)/g, '');
}
