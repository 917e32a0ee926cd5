import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EntryReader } from './entry-reader';
import { skim } from './skim';

const SEEDED = { seed: 14, numRuns: 1500 };
/** Pieces that look like the JSON around them, or that have more than one spelling in it. */
const PIECES = [
  ...['"', '\\', ':', ':"', '"}]},"uuid":"', '","is_error":true', ',"type":"attachment"}', '/'],
  ...['\n', '\u001b', '\0', '\u007f', 'é', '😀', '\ud83d', '\\u0041', 'word ', 'x'.repeat(230)],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((all) => all.join(''));
const often = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: usual, weight: 5 }, rare);
const absent = fc.constant(undefined);

const resultBlock = (content: unknown, is_error?: boolean, note?: string) => ({
  tool_use_id: 'toolu_1',
  type: 'tool_result',
  content,
  is_error,
  note,
});
const says = (content: unknown) => ({ type: 'user', message: { role: 'user', content } });
const enveloped = (body: object, more: object = {}, isSidechain = false, parentUuid = 'p') => ({
  parentUuid,
  isSidechain,
  ...body,
  uuid: 'u',
  timestamp: '2026-03-01T10:00:00.000Z',
  ...more,
  cwd: '/work',
  sessionId: 's',
});

const block = fc
  .tuple(
    often<unknown>(
      text,
      text.map((each) => [{ type: 'text', text: each }]),
    ),
    fc.option(fc.boolean(), { nil: undefined }),
    often(absent, text),
  )
  .map((parts) => resultBlock(...parts));
const attachment = fc
  .tuple(fc.constantFrom('prompt_snapshot', 'file', 'files', 'queued_command'), text)
  .map(([type, each]) => ({ type, prompt: each, filename: 'a.md' }));
const body = fc.oneof(
  {
    arbitrary: often(
      fc.tuple(block),
      fc.array(block, { maxLength: 3 }) as fc.Arbitrary<unknown>,
    ).map(says),
    weight: 4,
  },
  attachment.map((each) => ({ attachment: each, type: 'attachment' })),
  fc.tuple(attachment, text).map(([each, typed]) => ({ attachment: each, ...says(typed) })),
  text.map((each) => ({ ...says(each), type: 'api-request', aiTitle: each })),
  text.map((each) => ({ data: { type: 'progress' }, ...says(each) })),
);
const more = fc.record({
  toolUseResult: fc.oneof(
    absent,
    text,
    text.map((stdout) => ({ stdout, type: 'attachment', timestamp: '2020-01-01' })),
  ),
});
const record = fc
  .tuple(
    body,
    more,
    fc.boolean(),
    often(
      fc.constant('p'),
      fc.nat(520).map((n) => 'p'.repeat(n)),
    ),
  )
  .map((parts) => enveloped(...parts));

/** JSON in which each choice of order, spacing and escaping departs from the usual when `departs` says. */
function written(value: unknown, departs: () => boolean): string {
  const gap = () => (departs() ? ' ' : '');
  if (typeof value !== 'object' || value === null) {
    const json = JSON.stringify(value);
    const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return gap() + (departs() ? json.replace(/[^ -~]|[/w]/g, escape) : json) + gap();
  }
  if (Array.isArray(value)) return `[${value.map((each) => written(each, departs)).join()}]`;
  const members: string[] = [];
  for (const [key, each] of Object.entries(value)) {
    if (each === undefined) continue;
    const member = `${written(key, departs)}:${written(each, departs)}`;
    members.splice(departs() ? members.length >> 1 : members.length, 0, member);
  }
  return `{${members.join()}}${gap()}`;
}

const line = fc
  .tuple(record, fc.array(fc.nat(130), { maxLength: 3 }), fc.constantFrom('', '', '\r'))
  .map(([value, departures, end]) => {
    let choice = 0;
    return written(value, () => departures.includes(choice++)) + end;
  });

function expectSame(bytes: Buffer): void {
  expect(new EntryReader().read(bytes)).toEqual(new EntryReader().parse(bytes));
}

describe('skimming a line', () => {
  it('gives what parsing gives, whatever the order of keys, the spacing and the escapes', () => {
    const seen = { results: 0, nothing: 0, parsed: 0 };
    fc.assert(
      fc.property(line, (each) => {
        const skimmed = skim(Buffer.from(each));
        seen[skimmed === 'nothing' ? skimmed : skimmed ? 'results' : 'parsed']++;
        expect(JSON.parse(each)).toHaveProperty('uuid');
        expectSame(Buffer.from(each));
      }),
      { ...SEEDED, numRuns: 5000 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(300);
  });

  it('gives nothing for a line that is cut short, as parsing does', () => {
    fc.assert(
      fc.property(line, (each) => {
        for (const { index } of each.matchAll(/\}/g))
          expectSame(Buffer.from(each.slice(0, index + 1)));
      }),
      SEEDED,
    );
  });

  it('keeps a queued message wherever the start that it looks at ends', () => {
    const queued = { attachment: { type: 'queued_command', prompt: 'Stop.' }, type: 'attachment' };
    for (let length = 400; length < 500; length++) {
      const bytes = Buffer.from(JSON.stringify(enveloped(queued, {}, false, 'p'.repeat(length))));
      expect(new EntryReader().read(bytes)).toMatchObject({ kind: 'prompt', text: 'Stop.' });
    }
  });

  it('measures a text that is not UTF-8, or is all escapes, as parsing does', () => {
    const result = (content: string) => JSON.stringify(enveloped(says([resultBlock(content)])));
    expect(skim(Buffer.from(result('été')))).toMatchObject({ results: [{ bytes: 5 }] });
    expectSame(Buffer.from(result('été'), 'latin1'));
    for (const count of [500_000, 7_000_000]) expectSame(Buffer.from(result('\n'.repeat(count))));
  });
});
