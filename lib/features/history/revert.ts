import { versionText } from '@/lib/access/changes';
import { mergeTexts } from '@/lib/base/merge/merge';
import { restoreLayout } from '@/lib/base/merge/restore-layout';
import { maskText, unmask } from '@/lib/base/secrets/mask';
import { storedVersions } from '@/lib/base/secrets/stored-versions';
import { decode } from '@/lib/base/text/encoding';
import { parseYaml } from '@/lib/base/yaml/parse';
import { itemsOf, keysOf, toData, type YamlNode } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import type { ChangedFile, ChangeRecord } from '@/lib/brain/change';
import { readManifest } from '@/lib/brain/manifest';
import { isManifestPath } from '@/lib/brain/manifests';
import { mendedText } from '@/lib/brain/mended-text';
import { YAML_FILE } from '@/lib/brain/paths';
import type { FileEdit } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';

function yamlItems(node: YamlNode | undefined, list = ''): string[] {
  return [
    ...itemsOf(node).map((item) => `${list} ${JSON.stringify(toData(item.node))}`),
    ...[...keysOf(node)].flatMap(([key, entry]) =>
      entry.aliased ? [] : yamlItems(entry.node, `${list}/${key}`),
    ),
  ];
}

/** What a text lists: a manifest's entries in any layer, the items of each YAML list, a note's bullets. */
function itemsIn(brain: Brain, path: string, text: string): string[] {
  if (isManifestPath(brain, path)) return readManifest(text).entries.map((entry) => entry.text);
  if (YAML_FILE.test(path)) return yamlItems(parseYaml(text).root);
  return text.match(/^[-*+] .*\S/gm) ?? [];
}

function repeatedIn(items: string[]): string[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(item).size);
}

/** A removed item that was added again at another place would merge without a clash. */
function checkNoRepeat(brain: Brain, current: BrainFile, original: string, merged: string): void {
  const repeats = (text: string) => repeatedIn(itemsIn(brain, current.path, text));
  const known = new Set([...repeats(original), ...repeats(current.text)]);
  if (repeats(merged).every((item) => known.has(item))) return;
  throw new Refusal('conflict', say('history.undo-refused-added-again', { path: current.path }));
}

/** Mending changed the layout alone, so taking it back must leave the meaning as it now is. */
function unmend(brain: Brain, current: BrainFile, original: string, written: string) {
  const text = restoreLayout(original, written, current.text);
  const meaning = (version: string) =>
    JSON.stringify(toData(parseYaml(mendedText(brain, current, version)).root));
  return meaning(text) === meaning(current.text) ? text : undefined;
}

/**
 * The edit that takes back a change of one file, around whatever was edited since. The history
 * holds no credential, so this works on masked text and takes them from the file.
 */
export function revert(brain: Brain, { action }: ChangeRecord, file: ChangedFile): FileEdit {
  const { path, before, after } = file;
  const current = brain.file(path);
  const original = before === null ? undefined : decode(brain.history().version(before));
  const stored = storedVersions(original?.text ?? '', versionText(brain, after) ?? '');
  const masked = current && { ...current, text: maskText(current.text) };
  const restore = (text: string) => unmask(text, current?.text ?? '');
  if (masked?.text === (after === null ? undefined : stored.after)) {
    const text = original ? restore(stored.before) : null;
    return { path, text, encoding: original?.encoding, copied: true };
  }
  if (masked && original && after !== null) {
    const text =
      action === 'health.fix'
        ? unmend(brain, masked, stored.before, stored.after)
        : mergeTexts(stored.after, stored.before, masked.text);
    if (text !== undefined) {
      checkNoRepeat(brain, masked, stored.before, text);
      return { path, text: restore(text), restores: stored.before };
    }
  }
  throw new Refusal('conflict', say('history.undo-refused-later-edit', { path }));
}
