import { isUtf8 } from 'node:buffer';
import type { Entry } from './entry';

// Most of a transcript's bytes are in tools' results and in records that say nothing of the
// conversation. These patterns know such lines as Claude Code writes them. A line with any other
// key order, spacing or escaping does not match, and is parsed.

/** How much of each end of a line is looked at. */
const END_BYTES = 500;
/** A regular expression's stack grows with the escapes that it passes. */
const LONGEST_TEXT_BYTES = 1024 * 1024;

/** A field that holds no others, so that the key beside it belongs to the same object. */
const FIELD = String.raw`"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+)`;
/** Only the escapes of JSON.stringify, so that a text has one length. */
const TEXT = String.raw`[ !#-[\]-\xff]*(?:\\(?:["\\bfnrt]|u001[\da-f])[ !#-[\]-\xff]*)*`;
const opening = (pattern: string) => new RegExp(String.raw`^\{(?:${FIELD},)*?${pattern}`);
const closing = (field: string) => new RegExp(String.raw`,${field}(?:,${FIELD})*\}\r?$`);

const UNWANTED_TYPE = opening('"type":"(?:api-request|file-history|progress|call-started)');
const UNWANTED_ATTACHMENT = opening(
  String.raw`"attachment":\{"type":"(?!queued_command"|file")\w+"`,
);
const ATTACHMENT_END = closing('"type":"attachment"');
const RESULT_START = opening(
  String.raw`"isSidechain":(true|false),(?:${FIELD},)*?"type":"user",(?:${FIELD},)*` +
    String.raw`"message":\{"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result","content":"`,
);
const RESULT_REST = new RegExp(
  String.raw`^(${TEXT})"(?:,"is_error":(true|false))?\}\]\},(?:${FIELD},)*?"timestamp":"([\w:.+-]+)"`,
);
/** A line that was cut short lacks it. */
const RESULT_END = closing(String.raw`"(?:sessionId|version)":"[\w.-]+"`);
/** Where the next string value opens. A text cannot hold it, as its quotes are escaped. */
const NEXT_STRING = Buffer.from(':"');

const endOf = (line: Buffer) => line.toString('latin1', Math.max(0, line.length - END_BYTES));

/** A line with one tool's result, whose text is measured and not decoded. */
function resultIn(line: Buffer, head: string): Entry | undefined {
  const [start, sidechain, id = ''] = RESULT_START.exec(head) ?? [];
  if (!start || !RESULT_END.test(endOf(line))) return undefined;
  const end = line.indexOf(NEXT_STRING, start.length);
  if (end === -1 || end > LONGEST_TEXT_BYTES) return undefined;
  const rest = line.subarray(start.length, end + END_BYTES);
  const [, text, failed, time = ''] = RESULT_REST.exec(rest.toString('latin1')) ?? [];
  if (text === undefined || !isUtf8(rest.subarray(0, text.length))) return undefined;
  return {
    kind: 'results',
    results: [{ id, bytes: text.length, failed: failed === 'true' }],
    at: Date.parse(time) || undefined,
    sidechain: sidechain === 'true',
  };
}

/** What parsing the line would give, where that can be told without parsing it. */
export function skim(line: Buffer): Entry | 'nothing' | undefined {
  const head = line.toString('latin1', 0, END_BYTES);
  if (UNWANTED_TYPE.test(head)) return 'nothing';
  if (UNWANTED_ATTACHMENT.test(head) && ATTACHMENT_END.test(endOf(line))) return 'nothing';
  return resultIn(line, head);
}
