import { slug } from '@/lib/base/text/spelling';
import {
  addItem,
  cannotEdit,
  ensureList,
  locate,
  removeAt,
  setSource,
  setValue,
} from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import { addLinesAfter, commentAfter, indentAt, lineStop, splice } from '@/lib/base/yaml/splice';
import { entryOf, itemsOf, keysOf, textAt } from '@/lib/base/yaml/tree';
import { layerNamed, readManifest, type Manifest, type ManifestEntry } from '@/lib/brain/manifest';
import { normalizePath, splitPointer } from '@/lib/brain/paths';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';

function identity(entry: string): string {
  const { path, anchor } = splitPointer(entry);
  return `${normalizePath(path) ?? path}#${slug(anchor ?? '')}`;
}

export function findEntry(
  { entries }: Manifest,
  layer: string,
  path: string,
): ManifestEntry | undefined {
  const inLayer = entries.filter((entry) => entry.layer === layer);
  return (
    inLayer.findLast(({ text }) => text === path) ??
    inLayer.findLast(({ text }) => identity(text) === identity(path))
  );
}

export function noSuchEntry(layer: string): Refusal {
  return new Refusal('not_found', say('sessions.entry-not-found', { layer }));
}

function requireEntry(text: string, layer: string, path: string): ManifestEntry {
  const entry = findEntry(readManifest(text), layer, path);
  if (!entry) throw noSuchEntry(layer);
  return entry;
}

export function editableLayer(name: string): string {
  const layer = layerNamed(name.trim());
  if (layer === 'L0') throw forbidden('sessions.core-layer-locked');
  if (!layer) throw invalid('sessions.layer-invalid', { name });
  return layer;
}

export function isTemplate(entry: ManifestEntry): boolean {
  return entry.holder.at(-1)?.toLowerCase() === 'template';
}

function positionOf(text: string, entry: ManifestEntry): number {
  return itemsOf(locate(text, entry.holder).node).findLastIndex(({ node }) =>
    [textAt(node), textAt(node, 'path'), textAt(node, 'file')].includes(entry.text),
  );
}

/** The list that takes a layer's new entries: the layer itself, or its `extras`. */
function listOf(manifest: Manifest, layer: string): string[] {
  const key = manifest.layers.get(layer) ?? layer;
  const node = entryOf(manifest.document.root, key)?.node;
  const keyed = node?.kind === 'flow-map' || (keysOf(node).size > 0 && itemsOf(node).length === 0);
  return keyed ? [key, 'extras'] : [key];
}

/** What is written with an entry beside its path, and moves with it. */
interface Remarks {
  comment?: string;
  /** The whole item, without its indent, when it has keys of its own: `path: a.md`, `reason: …`. */
  described?: string;
}

function addKey(text: string, manifest: Manifest, holder: string[], source: string): string {
  const [key = ''] = holder;
  const { root } = manifest.document;
  const earlier = [...manifest.layers].filter(([layer]) => key === 'L2' || layer !== 'L2');
  const above = entryOf(root, earlier.at(-1)?.[1] ?? '');
  if (holder.length > 1 || !above || root?.kind !== 'block') return setSource(text, holder, source);
  const line = `${indentAt(text, above.start)}${key}: ${source}`.trimEnd();
  return addLinesAfter(text, above.end, [line]);
}

/** In brackets, the comment goes to the end of the line that the entry is on. */
function addRemarks(text: string, layer: string, path: string, remarks: Remarks): string {
  const { comment = '', described } = remarks;
  const entry = requireEntry(text, layer, path);
  const list = locate(text, entry.holder).node;
  const item = itemsOf(list)[positionOf(text, entry)];
  if (!item) return text;
  const { start, end } = item.node;
  const stop = lineStop(text, end);
  const commented = splice(text, stop, stop, comment);
  if (!described) return commented;
  if (list?.kind !== 'block' && !described.startsWith('{'))
    throw cannotEdit(say('sessions.reason-flow-list', { layer }));
  return splice(commented, start, end, described.replaceAll('\n', `\n${indentAt(text, start)}`));
}

/**
 * A list that does not exist is made on one line, as `[ entry ]`. The inner spaces mark it, so
 * that removing its last entry removes the line and gives the file back as it was. For an entry
 * that needs a line of its own, a list that is absent or empty is made a block instead.
 */
function add(text: string, layer: string, path: string, before?: string, ownLine = false): string {
  const manifest = readManifest(text);
  const twin = findEntry(manifest, layer, path);
  if (twin && !twin.fallback) throw invalid('sessions.entry-already-listed', { layer, path });
  const next = before === undefined ? undefined : findEntry(manifest, layer, before);
  const neighbour = next && !isTemplate(next) && !next.fallback ? next : undefined;
  const holder = neighbour?.holder ?? listOf(manifest, layer);
  const { node, parent, missing } = locate(text, holder);
  if (missing.length > 0) {
    return ownLine
      ? addItem(addKey(text, manifest, holder, ''), holder, spell(path))
      : addKey(text, manifest, holder, `[ ${spell(path)} ]`);
  }
  const empty = node?.kind === 'flow-list' && node.entries.length === 0 && parent?.kind === 'block';
  const listed = ownLine && empty ? setSource(text, holder, '') : ensureList(text, holder);
  return addItem(listed, holder, spell(path), neighbour && positionOf(listed, neighbour));
}

function isLoneScalar(text: string, entry: ManifestEntry): boolean {
  return textAt(locate(text, entry.holder).node) === entry.text;
}

function remove(original: string, entry: ManifestEntry): Remarks & { text: string } {
  if (isLoneScalar(original, entry)) return { text: setValue(original, entry.holder, null) };
  const text = ensureList(original, entry.holder);
  const { node, entry: key } = locate(text, entry.holder);
  const position = positionOf(text, entry);
  const item = itemsOf(node)[position];
  const described =
    item && item.node.kind !== 'scalar'
      ? text
          .slice(item.node.start, item.node.end)
          .replaceAll(`\n${indentAt(text, item.node.start)}`, '\n')
      : undefined;
  const made =
    node?.kind === 'flow-list' && node.entries.length === 1 && text[node.start + 1] === ' ';
  if (made && /^\[ \S.* \]$/.test(text.slice(node.start, node.end)))
    return {
      text: removeAt(text, entry.holder),
      comment: key && commentAfter(text, key),
      described,
    };
  // In brackets, a comment is not cut out with the entry.
  const comment = item && node?.kind === 'block' ? commentAfter(text, item) : undefined;
  return { text: removeAt(text, [...entry.holder, position]), comment, described };
}

function replace(original: string, entry: ManifestEntry, path: string): string {
  if (isLoneScalar(original, entry)) return setValue(original, entry.holder, path);
  const text = ensureList(original, entry.holder);
  const item = [...entry.holder, positionOf(text, entry)];
  const key = ['path', 'file'].find((name) => entryOf(locate(text, item).node, name));
  return setValue(text, key ? [...item, key] : item, path);
}

function contents(entries: Pick<ManifestEntry, 'layer' | 'text'>[]): string {
  return entries
    .map(({ layer, text }) => `${layer} ${text}`)
    .sort()
    .join('\n');
}

/** Changes only the bytes of the entry, and checks by reading the result that nothing else moved. */
export function editManifest(text: string, edit: ManifestEdit): string {
  const layer = editableLayer(edit.layer);
  const old = edit.op === 'add' ? undefined : requireEntry(text, layer, edit.path);
  let added: { layer: string; text: string } | undefined;
  let edited = text;
  if (edit.op === 'add') {
    added = { layer, text: edit.path };
    edited = add(text, layer, edit.path, edit.before);
  } else if (old && edit.op === 'replace') {
    added = { layer, text: edit.with };
    edited = replace(text, old, edit.with);
  } else if (old) {
    const removed = remove(text, old);
    edited = removed.text;
    if (edit.op === 'move') {
      added = { layer: editableLayer(edit.toLayer), text: old.text };
      const ownLine = Boolean(removed.comment || removed.described);
      edited = add(edited, added.layer, old.text, edit.before, ownLine);
      if (ownLine) edited = addRemarks(edited, added.layer, old.text, removed);
    }
  }
  const before = readManifest(text).entries;
  const expected = contents([...before, ...(added ? [added] : [])]);
  if (contents([...readManifest(edited).entries, ...(old ? [old] : [])]) !== expected)
    throw cannotEdit(say('sessions.reason-unusual-layout', { layer }));
  return edited;
}
