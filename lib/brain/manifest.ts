import { parseYaml } from '@/lib/base/yaml/parse';
import {
  get,
  itemsOf,
  keysOf,
  listAt,
  textAt,
  wordAt,
  type YamlDocument,
  type YamlNode,
} from '@/lib/base/yaml/tree';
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
}

export interface Manifest {
  document: YamlDocument;
  description: string;
  tierRequired: string | undefined;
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

export function readManifest(text: string): Manifest {
  const document = parseYaml(text);
  const { root } = document;
  const layers = new Map<string, string>();
  for (const key of keysOf(root).keys()) {
    const layer = layerNamed(key);
    if (layer) layers.set(layer, key);
  }
  return {
    document,
    description: textAt(root, 'description') ?? '',
    tierRequired: wordAt(root, 'tier_required')?.replace(/^owner$/, 'full'),
    targetPercent: parsePercent(
      textAt(root, 'context_target', 'total_boot') ?? textAt(root, 'context_target'),
    ),
    layers,
    entries: [...layers].flatMap(([layer, key]) => {
      const node = get(root, key);
      return node ? entriesIn(layer, [key], node) : [];
    }),
  };
}
