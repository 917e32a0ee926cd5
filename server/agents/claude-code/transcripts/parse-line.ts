import { parseJson } from '@/lib/base/json/parse';

export type Fields = Record<string, unknown>;

/** Copies of what was sent to the model. They are many and long, and are known by how they begin. */
const SENT = /^\{"type":"api-request|^\{[^{]*"attachment":\{"type":"prompt_snapshot"/;
const OPENING_BYTES = 160;
const LONG_LINE_BYTES = 2000;
const [REPEAT_START, REPEAT_END] = [Buffer.from(',"toolUseResult":'), Buffer.from(',"userType":')];

// Trimming takes off a byte order mark.
const parse = (text: string): Fields => Object(parseJson(text.trim()));

/**
 * A tool's result is in its line twice, and Cosmos reads only the one in `message`. The other,
 * `toolUseResult`, is left out where the fields that are read stand around it, as in version 2.
 */
function withoutRepeat(line: Buffer): Fields | undefined {
  const start = line.length > LONG_LINE_BYTES ? line.indexOf(REPEAT_START) : -1;
  const end = start === -1 ? -1 : line.lastIndexOf(REPEAT_END);
  if (end <= start) return undefined;
  const rest = parse(line.toString('utf8', 0, start) + line.toString('utf8', end));
  const isWhole = ['message', 'uuid', 'timestamp', 'sessionId', 'cwd'].every((key) => key in rest);
  return isWhole ? rest : undefined;
}

/** Empty for a line that is torn, or that only copies a request. */
export function parseLine(line: Buffer): Fields {
  if (SENT.test(line.toString('latin1', 0, OPENING_BYTES))) return {};
  return withoutRepeat(line) ?? parse(line.toString());
}
