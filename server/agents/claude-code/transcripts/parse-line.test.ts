import { expect, test } from 'vitest';
import { parseLine } from './parse-line';

const result = `,"toolUseResult": and ,"userType": are only text here. ${'é'.repeat(3000)}`;
const needed = {
  message: { content: result },
  uuid: 'line',
  timestamp: '2026-01-01T00:00:00Z',
  cwd: '/work',
  sessionId: 'session',
};
const { cwd, sessionId, ...before } = needed;
const parsed = (record: object) => parseLine(Buffer.from(JSON.stringify(record)));

test('the repeat of a result is left out of a line of version 2', () => {
  const line = {
    ...before,
    toolUseResult: { stdout: result, userType: 'inner' },
    userType: 'x',
    cwd,
    sessionId,
  };
  expect(parsed(line)).toEqual({ ...needed, userType: 'x' });
});

test.each([
  ['last, as in version 1', { userType: 'x', ...needed, toolUseResult: result }],
  [
    'before a field that is read',
    { ...before, toolUseResult: result, cwd, userType: 'x', sessionId },
  ],
  ['inside another field', { ...needed, data: { a: 1, toolUseResult: result }, userType: 'x' }],
])('a line is read whole where the repeat is %s', (_where, line) => {
  expect(parsed(line)).toEqual(line);
});
