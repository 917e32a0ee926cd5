import {
  addItem,
  cannotEdit,
  ensureList,
  locate,
  nodeAt,
  removeAt,
  setSource,
  setValue,
  type YamlPath,
} from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spell } from '@/lib/base/yaml/spell';
import { entryOf, itemsOf, keysOf, textAt, textsAt } from '@/lib/base/yaml/tree';
import { readTiers } from '@/lib/brain/compose';
import type { GrantField } from '@/lib/brain/tiers';
import { say } from '@/lib/contract/message';

function grantIn(text: string, tierKey: string, field: GrantField) {
  return readTiers(parseYaml(text).root).find(({ key }) => key === tierKey)?.[field];
}

/** Where a new name goes: among the items if there are any, else under `add` beside `extends`. */
function listPath(text: string, path: YamlPath): YamlPath {
  const node = nodeAt(text, path);
  const keyed = keysOf(node).size > 0 && itemsOf(node).length === 0;
  return keyed ? [...path, 'add'] : path;
}

function dropNames(original: string, path: YamlPath, keep: Set<string>): string {
  const node = nodeAt(original, path);
  if (textsAt(node).every((name) => keep.has(name))) return original;
  if (textAt(node) === '*')
    return setSource(
      original,
      path,
      keep.size > 0 && locate(original, path).parent?.kind === 'block' ? '' : '[]',
    );
  const text = ensureList(original, path);
  return itemsOf(locate(text, path).node).reduceRight(
    (edited, item, index) =>
      keep.has(textAt(item.node) ?? '') ? edited : removeAt(edited, [...path, index]),
    text,
  );
}

/** Sets what a tier lists itself, by removing and adding single lines so that comments stay. */
export function setGrant(
  original: string,
  tierKey: string,
  field: GrantField,
  names: string[] | '*',
): string {
  const path = ['feature_sets', tierKey, field];
  const { all: starred, names: old } = grantIn(original, tierKey, field) ?? {};
  if (names === '*') return starred ? original : setValue(original, path, '*');

  const wanted = new Set(names);
  const had = new Set(old?.map(({ text }) => text));

  // Adding first keeps a list in the form that it has, even when all its old names go.
  let text = starred ? dropNames(original, path, new Set([...had, ...wanted])) : original;
  for (const name of wanted)
    if (!had.has(name)) text = addItem(text, listPath(text, path), spell(name));
  text = dropNames(dropNames(text, path, wanted), [...path, 'add'], wanted);

  const result = grantIn(text, tierKey, field);
  const listed = new Set(result?.names.map((name) => name.text));
  if (result?.all || listed.size !== wanted.size || names.some((name) => !listed.has(name)))
    throw cannotEdit(say('gates.reason-unusual-layout', { field, tierKey }));
  return text;
}

/** A list's own `extends` follows the tier's, or the tier would go on inheriting through it. */
export function setExtends(original: string, tierKey: string, parent: string | null): string {
  const tier = ['feature_sets', tierKey];
  const lists = ['sessions', 'agents'].filter((field) =>
    entryOf(entryOf(locate(original, tier).node, field)?.node, 'extends'),
  );
  return [tier, ...lists.map((field) => [...tier, field])].reduce(
    (text, path) =>
      parent ? setValue(text, [...path, 'extends'], parent) : removeAt(text, [...path, 'extends']),
    original,
  );
}
