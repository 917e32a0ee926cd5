import { get, keysOf, textsAt, wordAt, type YamlNode } from '@/lib/base/yaml/tree';
import { derive } from './derive';
import { documentOf, yamlFile } from './documents';
import { LEVELS_FILE } from './generation';
import { contains } from './paths';

/** What `NIVEAUX.yml` says of one path. */
export interface Level {
  /** `kernel` is never written. `data` is the owner's own. `machinery` is code, logs and build output. */
  kind: 'kernel' | 'data' | 'machinery' | 'unlisted';
  indexed: boolean;
  /** In `zone_personal` or `zone_aucune`, which no worker reads. */
  private: boolean;
}

function kindOf(node: YamlNode): Level['kind'] {
  const [level, zone] = [wordAt(node) ?? wordAt(node, 'niveau'), wordAt(node, 'zone')];
  if (level === 'invariant' || zone === 'kernel' || (level === 'programme' && !zone))
    return 'kernel';
  // CORTEX's word for an entry that is declared, and whose level is still to be decided.
  if (level === '?' && !zone) return 'unlisted';
  return level === 'donnee' || zone ? 'data' : 'machinery';
}

function covers(prefix: string, path: string): boolean {
  if (prefix.endsWith('*')) return path.startsWith(prefix.slice(0, -1));
  return contains(prefix.replace(/\/$/, ''), path);
}

/**
 * Gives the level of a path in lower case, by its longest listed prefix. Undefined for a brain with
 * no `NIVEAUX.yml`.
 */
export const readLevels = derive((brain): ((path: string) => Level) | undefined => {
  const file = yamlFile(brain, LEVELS_FILE);
  if (!file) return undefined;
  const { root } = documentOf(file);
  const spelled = (prefix: string) =>
    prefix
      .normalize('NFKC')
      .toLowerCase()
      .replace(/^\.?\//, '');
  const entries = [...keysOf(get(root, 'entrees'))]
    .map(([prefix, { node }]) => ({
      prefix: spelled(prefix),
      kind: kindOf(node),
      indexed: !/^(non|no|false|off)$/.test(wordAt(node, 'indexe') ?? ''),
    }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const privatePrefixes = ['zone_personal', 'zone_aucune']
    .flatMap((key) => textsAt(root, key))
    .map(spelled);
  // A file with no entries may be in the middle of a save, and must not open the kernel zone meanwhile.
  const unlisted = entries.length > 0 ? 'unlisted' : 'kernel';
  return (path) => {
    const { kind = unlisted, indexed = true } =
      entries.find(({ prefix }) => covers(prefix, path)) ?? {};
    return { kind, indexed, private: privatePrefixes.some((prefix) => covers(prefix, path)) };
  };
});
