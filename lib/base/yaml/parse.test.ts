import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseYaml } from './parse';
import { toData } from './tree';

const data = (text) => toData(parseYaml(text).root);
const lines = (text) => parseYaml(text).problems.map(({ line }) => line);

describe('valid YAML', () => {
  it('reads as the yaml package does, in any layout', () => {
    const word = fc
      .stringMatching(/^[a-zé][a-z /#:'"\n.,-]{0,30}[a-z]$/)
      // The yaml package writes this one unquoted, and then cannot read it back itself.
      .filter((text) => !text.includes(':\n'));
    const key = fc.stringMatching(/^[a-z][a-z_ -]{0,8}[a-z]$/);
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        word,
        fc.integer(),
        fc.boolean(),
        fc.constant(null),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const layout = fc.record({
      indent: fc.integer({ min: 2, max: 5 }),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom('any', 'flow'),
      defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE'),
      lineWidth: fc.constantFrom(0, 40),
    });
    fc.assert(
      fc.property(
        fc.dictionary(key, value, { minKeys: 1 }),
        layout,
        fc.boolean(),
        (document, options, crlf) => {
          const clean = stringify(document, { ...options, defaultKeyType: 'PLAIN' });
          const text = crlf ? clean.replaceAll('\n', '\r\n') : clean;
          expect(data(text)).toEqual(parse(clean));
          expect(lines(text)).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 1500 },
    );
  });

  it('follows anchors and merges', () => {
    expect(data('a: &x\n  k: 1\nb:\n  <<: *x\n  j: 2\nc: *x')).toEqual({
      a: { k: 1 },
      b: { k: 1, j: 2 },
      c: { k: 1 },
    });
  });
});

describe('what the author meant', () => {
  it.each([
    ['an unquoted colon', 'a: Use when: x\nb: 1', { a: 'Use when: x', b: 1 }, [1]],
    [
      'a list, then a key',
      'l:\n  - a\n  k:\n    - b\nz: 1',
      { l: { items: ['a'], k: ['b'] }, z: 1 },
      [3],
    ],
    [
      'a key, then a list',
      'l:\n  extends: x\n  - a\nz: 1',
      { l: { items: ['a'], extends: 'x' }, z: 1 },
      [3],
    ],
    ['tabs', 'a:\n\tb:\n\t\t- c', { a: { b: ['c'] } }, [2]],
    ['tabs for four spaces', 'a:\n  b:\n\tc:\n\t  - d', { a: { b: { c: ['d'] } } }, [3]],
    ['a repeated key', 'a: 1\na: 2', { a: 2 }, [2]],
    ['an unclosed bracket', 'a: [x, y\nb: 1', { a: ['x', 'y'], b: 1 }, [1]],
    ['an unclosed quote', 'a: "x\nb: 1', { a: 'x', b: 1 }, [1]],
    ['a bare star', 'a: *\nb: [*, x]', { a: '*', b: ['*', 'x'] }, [1]],
    ['a misaligned item', 'a:\n  - x\n   - y\n - z', { a: ['x', 'y', 'z'] }, [3, 4]],
    ['a missing space', 'a: 1\nb:2\nc:\n  -x', { a: 1, b: 2, c: ['x'] }, [2, 4]],
    [
      'bare placeholders',
      'a: {{item}}\nb: [{project}/x.md]',
      { a: '{{item}}', b: ['{project}/x.md'] },
      [],
    ],
    ['a title above the data', 'My notes\n\na: 1', { a: 1 }, [1]],
    [
      'conflict markers',
      'a:\n<<<<<<< HEAD\n  - x\n=======\n  - y\n>>>>>>> b',
      { a: ['x', 'y'] },
      [2, 4, 6],
    ],
  ])('reads %s', (_name, text, expected, problemLines) => {
    expect(data(text)).toEqual(expected);
    expect(lines(text)).toEqual(problemLines);
  });

  it('never throws, whatever the text', () => {
    const piece = fc.constantFrom(
      ...'-: \n\t[]{},#"\'|>&*a\\'.split(''),
      '- ',
      'k: ',
      '\n  ',
      '\r\n',
    );
    fc.assert(
      fc.property(
        fc.array(piece, { maxLength: 40, size: 'max' }),
        (pieces) => void data(pieces.join('')),
      ),
      { seed: 2, numRuns: 20_000 },
    );
  });
});

describe('limits', () => {
  it.each([
    ['brackets', `a: ${'['.repeat(100_000)}`],
    ['dashes', '- '.repeat(100_000)],
  ])('refuses deep %s', (_name, text) => {
    expect(String(parseYaml(text).problems[0].message)).toContain('64 levels');
  });

  it('refuses aliases that multiply', () => {
    const levels = Array.from(
      { length: 9 },
      (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`,
    );
    expect(String(parseYaml(['l0: &l0 x', ...levels].join('\n')).problems[0].message)).toContain(
      '100',
    );
  });
});
