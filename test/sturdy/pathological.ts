const numbered = (line) => (size) => {
  let text = '';
  for (let index = 0; text.length < size; index++) text += line(index);
  return text;
};
const run =
  (unit, before = '', after = '') =>
  (size) =>
    before + unit.repeat(Math.floor(size / Buffer.byteLength(unit))) + after;

/** Text of about `size` bytes that makes a careless pattern or loop take quadratic time. */
export const shapes = {
  'one word': run('a'),
  spaces: run(' ', 'a', 'b'),
  'blank lines': run('\n', '', 'x'),
  digits: run('1', '', 'x'),
  brackets: run('['),
  braces: run('{'),
  quotes: run('"'),
  apostrophes: run("'"),
  dashes: run('-', '', 'x'),
  stars: run('*'),
  hashes: run('#', ' ', 'x'),
  slashes: run('/', 'a', 'x'),
  dots: run('.', 'a', '/x'),
  pipes: run('|', '', 'x'),
  backticks: run('`', '', 'x'),
  commas: run('a,'),
  words: run('lorem ip '),
  ideographs: run('語'),
  'open comments': run('<!--'),
  'open fences': run('\n```a'),
  'indented comments': run('\n #'),
  headings: numbered((index) => `\n## ${index}. Part`),
  'same headings': run('\n### 2026-01-01 a\n`OBSERVATION` b'),
  keys: numbered((index) => `\nk${index}: v`),
  items: numbered((index) => `\n  - wiki/${index}.md`),
  'open quotes': run('\n  - "a'),
  'table rows': numbered((index) => `\n| 2026-03-20 | p${index} | 3 | c | a |`),
  tiers: numbered((index) => `\n  t${index + 1}:\n    extends: t${index}\n    agents: [a${index}]`),
  steps: numbered((index) => `\n  - { step: s${index}, from: a${index}, agents: [debug] }`),
};
