import { expect, test } from 'vitest';
import { splitCommand } from '../process/command-line';
import { endingOf } from './program';

const returned = (result: object) => ({ signal: 'RETURN', payload: { result } });
const failed = (context: string) => ({ signal: 'ERROR', payload: { context } });

test.each([
  ['  claude   -p ', ['claude', '-p']],
  [`run "a b" 'c "d"' e\\ f "" --x="y \\"z\\""`, ['run', 'a b', 'c "d"', 'e f', '', '--x=y "z"']],
  ['C:\\tools\\run.exe $HOME;', ['C:\\tools\\run.exe', '$HOME;']],
])('%s is split into words', (text, words) => {
  expect(splitCommand(text)).toEqual(words);
});

test('an open quote and an empty command are refused', () => {
  expect(() => splitCommand('run "a')).toThrow(/never closed/);
  expect(() => splitCommand('""')).toThrow(/Name a command/);
});

test.each([
  ['Done.\n', returned({ text: 'Done.' })],
  ['{"status": "fail"}', returned({ status: 'fail' })],
  ['```js\nf()\n```\nSo:\r\n```json\r\n{"verdict": "GO"}\r\n```\n', returned({ verdict: 'GO' })],
  ['Checked.\n{"status": "fail"}', returned({ status: 'fail' })],
  ['{"signal": "ERROR", "payload": {"context": "No disk."}}', failed('No disk.')],
  ['{"status": "fail",', failed(expect.stringContaining('not valid JSON'))],
  ['{"signal": "CHECKPOINT", "payload": {}}', failed(expect.stringContaining('needs a signal'))],
  ['Sorry: {"signal": "ERROR", "payload": {"context": "No } disk."}}', failed('No } disk.')],
  ['{"signal": "ERROR", "payload": {"context": "No disk."}}\nI am sorry.', failed('No disk.')],
  ['So:\n```json\n{"payload": {"context": "No."}, "signal": "ERROR"}\n```\nBye.', failed('No.')],
  ['No disk. {"signal": "ERROR"} Bye.', failed('No disk. {"signal": "ERROR"} Bye.')],
  ['So {"signal": "ERROR", "payload": {"con', failed(expect.stringContaining('not valid JSON'))],
  ['Use {"signal": 9} or {braces}.', returned({ text: 'Use {"signal": 9} or {braces}.' })],
  ['{"signal": "RETURN", "payload": {"status": "fail"}}', returned({ status: 'fail' })],
  ['{"signal": "return", "result": {"a": 1}, "b": 2}', returned({ a: 1, b: 2 })],
  ['{"result": {"status": "fail"}}', returned({ status: 'fail' })],
  [
    '{"signal": "RETURN", "status": "fail", "payload": {"result": {"status": "ok"}}}',
    returned({ status: 'fail' }),
  ],
  ['{"signal": "RETURN"}', failed(expect.stringContaining('needs a signal'))],
  [
    '{"signal": "RETURN", "payload": {"context": "No."}}',
    failed(expect.stringContaining('needs a signal')),
  ],
  [' ', failed(expect.stringContaining('printed nothing'))],
])('the output %j is read', (output, answer) => {
  const ending = endingOf(output, { stderr: '' });
  expect(ending.kind === 'failed' ? failed(String(ending.cause)) : ending).toMatchObject(answer);
});
