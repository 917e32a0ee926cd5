import { describe, expect, it } from 'vitest';
import { parseLinks } from '@/lib/base/markdown/links';
import { parseSections } from '@/lib/base/markdown/markdown';

const spelled = (text: string) => parseLinks(text).map(({ start, end }) => text.slice(start, end));
const targets = (text: string) => parseLinks(text).map(({ target }) => target);

describe.each(['\n', '\r\n'])('with the line end %j', (lineEnd) => {
  const written = (text: string) => text.replaceAll('\n', lineEnd);

  it.each([
    ['- ```sh\n  cat [[code]]\n  ```\n\n[[real]]', ['real']],
    ['> 1. ~~~\n>    [a](code.md)\n\n[a](real.md)', ['real.md']],
    ['````\n```\n[[code]]\n```\n````\n[[real]]', ['real']],
    ['Text\n\n    [[code]]\n\n- item\n\n    [[real]]', ['real']],
    ['`` a ` [[code]] `` \\[[escaped]] a](no.md) [[real#part|label]]', ['real']],
    ['[![alt](a.png "title")](<b c.md#part>) ![[d.png|300]]', ['a.png', 'b c.md', 'd.png']],
    ['> [two\n> lines](a(1).md) [`b.md`](c.md) [[1]](d.md)', ['a(1).md', 'b.md', 'c.md', 'd.md']],
    [
      `<p>\n<IMG alt="src=no.png >" src='a.png'> <a\nhref=b.md#c data-src="no.md">`,
      ['a.png', 'b.md'],
    ],
    ['- [tags]:\n  <a b.md> "Tags"\n\n[^1]: word\n\n[^2]: [[c]]', ['a b.md', 'c']],
    ['| a ` | [[b\\|label]] |\n|-|-|\n| [c](d.md) | ` |', ['b', 'd.md']],
    ['---\nup: [[a]]\nsee:\n\n    - "[[b]]"\n---\n<!-- [[c]] -->', ['a', 'b', 'c']],
    ['[a](https://example.org/a.md) <a href="//example.org"> [b](#part) [c]() [d](e)', ['e']],
  ])('finds where the links of %j are', (text, expected) => {
    expect(spelled(written(text))).toEqual(expected);
  });

  it('finds underlined headings, and none in code, comments, quotes or tables', () => {
    const text = written(
      'Oven\n====\n- ```sh\n  # code\n  ```\n\nBaking\n---\nHot.\n<!--\n# no\n-->\n> # no\n\n| a |\n---\n<step>\n## Last ##',
    );
    expect(
      parseSections(text).map((each) => [each.title, each.level, each.line, text[each.bodyStart]]),
    ).toEqual([
      ['Oven', 1, 1, '-'],
      ['Baking', 2, 7, 'H'],
      ['Last', 2, 18, undefined],
    ]);
  });
});

it('reads a target as YAML and HTML spell it, and says how it is held', () => {
  const text = `---\nup: '[[Baker''s oven]]'\n---\n<img src="a&#39;s%20b.png">\n\n[tags]: tags.md\n`;
  expect(targets(text)).toEqual(["Baker's oven", "a's b.png", 'tags.md']);
  expect(spelled(text)).toEqual(["Baker''s oven", 'a&#39;s%20b.png', 'tags.md']);
  expect(parseLinks(text)).toMatchObject([
    { line: 2, scalar: { style: 'single' } },
    { line: 4, isHtml: true, isEmbed: true },
    { line: 6, label: { text: 'tags', start: text.indexOf('tags]') } },
  ]);
});
