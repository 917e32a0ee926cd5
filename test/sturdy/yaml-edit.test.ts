import { expect, it } from 'vitest';
import { Document, parse, visit } from 'yaml';
import { addItem, removeAt, setValue } from '@/lib/base/yaml/edit';
import { spell } from '@/lib/base/yaml/spell';
import { chance } from './chance';

const KEYS = ['name', 'L1', 'two words', 'a:b', 'é', 'x-y', 'list', '#tag'];
const SCALARS = [
  ...['plain', 'a/b.md#c', 'it’s', "it's", 'say "hi"', 'a: b', 'a, b', '# no', '', ' padded '],
  ...['true', '12', '*', '[x]', 'two\nlines', 'ends\n', 'back\\slash', '$&', 0, -1.5, true, null],
];

const isCollection = (value) => typeof value === 'object' && value !== null;

function makeData(dice, depth) {
  const kind = depth === 0 ? 'map' : dice.pick(depth > 2 ? ['one'] : ['one', 'list', 'map']);
  if (kind === 'one') return dice.pick(SCALARS);
  const length = dice.below(4) + (depth === 0 ? 1 : 0);
  const values = Array.from({ length }, () => makeData(dice, depth + 1));
  return kind === 'list' ? values : Object.fromEntries(values.map((v) => [dice.pick(KEYS), v]));
}

function makeText(dice) {
  const document = new Document(makeData(dice, 0));
  visit(document, {
    Collection: (_key, node, path) => void (node.flow = path.length > 1 && dice.below(3) === 0),
    Scalar(key, node) {
      if (key !== 'key' && dice.below(6) === 0) node.comment = ' remark';
    },
  });
  const text = document.toString({
    indent: dice.pick([2, 4]),
    indentSeq: dice.below(2) === 0,
    singleQuote: dice.below(2) === 0,
    lineWidth: dice.pick([0, 40]),
  });
  return dice.below(3) ? text : text.replaceAll('\n', '\r\n');
}

function placesIn(holder, path = []) {
  return Object.entries(holder).flatMap(([name, value]) => {
    const key = Array.isArray(holder) ? Number(name) : name;
    const inside = isCollection(value) ? placesIn(value, [...path, key]) : [];
    return [{ holder, key, value, path: [...path, key] }, ...inside];
  });
}

/** Makes one edit in the text, and the same in `data`. */
function edit(text, data, dice) {
  const { holder, key, value, path } = dice.pick(placesIn(data));
  const scalar = dice.pick(SCALARS);
  const choice = dice.below(3);
  if (choice === 0) {
    if (Array.isArray(holder)) holder.splice(key, 1);
    else delete holder[key];
    return [`remove ${path}`, removeAt(text, path)];
  }
  if (choice === 1 && Array.isArray(value)) {
    const before = dice.below(value.length + 1);
    value.splice(before, 0, scalar);
    return [`add to ${path} at ${before}`, addItem(text, path, spell(scalar), before)];
  }
  if (choice === 1 && !Array.isArray(holder)) {
    holder.fresh = { inner: scalar };
    const fresh = [...path.slice(0, -1), 'fresh', 'inner'];
    return [`make ${fresh}`, setValue(text, fresh, scalar)];
  }
  holder[key] = scalar;
  return [`set ${path}`, setValue(text, path, scalar)];
}

/** A block that loses its last entry reads as null, which every reader takes as empty. */
const emptyAsNull = (data) =>
  JSON.stringify(data, (_key, value) =>
    isCollection(value) && Object.keys(value).length === 0 ? null : value,
  );

function reread(text) {
  try {
    return emptyAsNull(parse(text));
  } catch (error) {
    return error.code;
  }
}

it('edits text as the yaml package would edit its data, and keeps its line ends', () => {
  const failures = [];
  for (let seed = 1; seed <= 2000; seed++) {
    const dice = chance(seed);
    const text = makeText(dice);
    // The package can write a comment in brackets that it does not read back.
    if (!reread(text).startsWith('{')) continue;
    const data = parse(text);
    const [what, edited] = edit(text, data, dice);
    const strayEnd = text.includes('\r') ? /(?<!\r)\n|\r(?!\n)/ : /\r/;
    if (reread(edited) !== emptyAsNull(data) || strayEnd.test(edited))
      failures.push(JSON.stringify({ what, text, edited }));
  }
  expect(failures.sort((a, b) => a.length - b.length).slice(0, 3)).toEqual([]);
});
