import { keyword, resembles } from '@/lib/base/text/slips';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import { parseYaml } from '@/lib/base/yaml/parse';
import {
  entriesOf,
  flagAt,
  get,
  isNull,
  itemsOf,
  keysOf,
  listAt,
  textAt,
  textsIn,
  type YamlDocument,
  type YamlEntry,
  type YamlNode,
  type YamlProblem,
} from '@/lib/base/yaml/tree';
import { say, type Text } from '@/lib/contract/message';
import { normalizePath, splitPointer } from './paths';

export interface ManifestEntry {
  /** `L0`, `L1`, `L1_<tier>` or `L2`. */
  layer: string;
  /** Keys from the top of the file to the list or scalar that holds the entry. */
  holder: string[];
  /** As written: a path or a pointer, perhaps with placeholders. */
  text: string;
  file: string;
  anchor: string | undefined;
  /** Loaded only when the layer's template is not. */
  fallback: boolean;
  line: number;
  /** It is the owner's addition to a shipped manifest, and `line` is a line of the complement. */
  inComplement?: boolean;
}

export interface Manifest {
  document: YamlDocument;
  description: string;
  tierRequired: string | undefined;
  /** The session may not change the kernel. A value that cannot be read counts as a lock. */
  writeLock: boolean;
  targetPercent: number | undefined;
  /** Each layer that the file has, with its key as written. */
  layers: Map<string, string>;
  entries: ManifestEntry[];
}

/** The standard spelling of a key that names a loaded layer. */
export function layerNamed(key: string): string | undefined {
  return /^L([012]|1_[\w-]+)$/i.test(key) ? `L${key.slice(1).toLowerCase()}` : undefined;
}

export function parsePercent(text: string | undefined): number | undefined {
  const value = Number(/\d+([.,]\d+)?/.exec(text ?? '')?.[0].replace(',', '.'));
  return value > 0 && value <= 100 ? value : undefined;
}

/** Keys of a layer that hold words for the reader rather than paths. */
const PROSE_KEY = /^(hint|notes?|description|comment|when|reason)$/i;

function entriesIn(layer: string, holder: string[], node: YamlNode): ManifestEntry[] {
  const described = itemsOf(node).flatMap((item) => {
    const text = textAt(item.node, 'path') ?? textAt(item.node, 'file');
    return text ? [{ text, line: item.line }] : [];
  });
  const own = [...listAt(node), ...described].map(({ text, line }): ManifestEntry => {
    const { path, anchor } = splitPointer(text);
    const fallback = holder[1]?.toLowerCase() === 'fallback';
    return { layer, holder, text, file: normalizePath(path) ?? path, anchor, fallback, line };
  });
  const nested = [...keysOf(node)]
    .filter(([key]) => !PROSE_KEY.test(key))
    .flatMap(([key, entry]) => entriesIn(layer, [...holder, key], entry.node));
  return [...own, ...nested].sort((a, b) => a.line - b.line);
}

const TOP_KEYS = ['tier_required', 'context_target', 'description'];
/** A layer's name with a slip in it: `LO` with a letter, `L 1`, `L1-pro`, `Layer1`. */
const LIKE_A_LAYER = /^(l|layer|couche)_?[012oil](_.+|pro|free|full|featured)?$/;

/** Items of a layer that give no path, as when a comment follows a colon. */
function pathlessItems(node: YamlNode | undefined): YamlEntry[] {
  return entriesOf(node).flatMap((entry) => {
    if (entry.key !== undefined) return PROSE_KEY.test(entry.key) ? [] : pathlessItems(entry.node);
    const hasPath =
      entry.node.kind === 'scalar' || get(entry.node, 'path') || get(entry.node, 'file');
    return hasPath ? [] : [entry];
  });
}

function targetOf(root: YamlNode | undefined): YamlNode | undefined {
  const target = get(root, 'context_target');
  return get(target, 'total_boot') ?? (target?.kind === 'scalar' ? target : undefined);
}

/** `0.28` and `56k` are numbers, but not percentages. */
function percentIn(target: YamlNode | undefined): number | undefined {
  const text = textAt(target) ?? '';
  return /%|^\D{0,3}[1-9][\d.,]*$/.test(text) ? parsePercent(text) : undefined;
}

/** What is valid YAML, and would be passed over although it was meant to count. */
function slipsIn(root: YamlNode | undefined): YamlProblem[] {
  const problems: YamlProblem[] = [
    ...misspeltKeys(root, TOP_KEYS),
    ...misspeltKeys(get(root, 'L2'), ['fallback']),
    ...misspeltKeys(get(root, 'context_target'), ['total_boot']),
  ];
  const report = ({ line }: { line: number }, message: Text) => problems.push({ line, message });
  for (const [key, entry] of keysOf(root)) {
    if (layerNamed(key)) {
      for (const item of pathlessItems(entry.node)) report(item, say('brain.entry-not-a-path'));
      for (const [inner, nested] of keysOf(entry.node)) {
        if (/^L[0-3](_|$)/i.test(inner))
          report(nested, say('brain.over-indented-key', { inner, key }));
      }
    } else if (LIKE_A_LAYER.test(keyword(key))) {
      report(entry, say('brain.unknown-layer', { key }));
    } else if (/^(template|extras|fallback|total_boot)$/i.test(key)) {
      report(entry, say('brain.misplaced-key', { key }));
    }
  }
  const tier = get(root, 'tier_required');
  if (tier && tier.kind !== 'scalar') report(tier, say('brain.tier-required-is-list'));
  const target = targetOf(root);
  if (target && !isNull(target) && percentIn(target) === undefined)
    report(target, say('brain.target-invalid'));
  return problems.map(({ line, message }) => ({ line, message }));
}

/** The keys that say who gets a session and what it may write. Only the owner changes them. */
const RIGHTS_KEYS = ['tier_required', 'write_lock'];

/** Each value of those keys, with repeats and misspellings, since a model reads the file too. */
export function rightsIn({ document: { root } }: Manifest): string[] {
  return [...entriesOf(root), ...keysOf(root).values()].flatMap(({ key, node }) =>
    key && RIGHTS_KEYS.some((name) => resembles(key, name))
      ? [`${key}: ${textsIn(node).join()}`]
      : [],
  );
}

export function readManifest(text: string): Manifest {
  const { root, problems } = parseYaml(text);
  const document = { root, problems: [...problems, ...slipsIn(root)] };
  // A slip in this key must not open the session to every tier.
  const tier = get(root, 'tier_required') ?? misspeltKeys(root, ['tier_required'])[0]?.entry.node;
  const lock = get(root, 'write_lock') ?? misspeltKeys(root, ['write_lock'])[0]?.entry.node;
  const layers = new Map<string, string>();
  for (const key of keysOf(root).keys()) {
    const layer = layerNamed(key);
    if (layer) layers.set(layer, key);
  }
  return {
    document,
    description: textAt(root, 'description') ?? '',
    tierRequired: textsIn(tier)[0]
      ?.toLowerCase()
      .replace(/^owner$/, 'full'),
    writeLock: !isNull(lock) && flagAt(lock) !== false,
    targetPercent: percentIn(targetOf(root)),
    layers,
    entries: [...layers].flatMap(([layer, key]) => {
      const node = get(root, key);
      return node ? entriesIn(layer, [key], node) : [];
    }),
  };
}

export function withProject(text: string, project: string | undefined): string {
  return project ? text.replace(/\{\{?\s*project\s*\}\}?/g, () => project) : text;
}
