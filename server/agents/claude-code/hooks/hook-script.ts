// What Claude Code runs for each hook: cosmos-hook.js <url> <file with the key>, with the payload on
// stdin. It is a program apart, with no import but Node's, so that it starts quickly. Whatever goes
// wrong, it ends with no output and no error, and Claude Code carries on as it would without it.
import { readFileSync, writeSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';

/** Under `claude -p`, these two are waited for. Every other hook runs in the background. */
// In English: names of events.
const AWAITED = ['PermissionRequest', 'Stop'];
const AWAITED_MS = 500;
/** While a person decides, Cosmos sends a sign of life every two seconds. */
const SILENCE_MS = 5000;
/** The same as `LONGEST_HOOK_TEXT`, by which the engine knows that a text was cut. */
const LONGEST_STRING = 20_000;
const PRIVATE_FIELDS = ['prompt', 'tool_response', 'last_assistant_message', 'error'];
/** With this, Claude Code gives what is on stderr to its model. */
const TELL_THE_MODEL = 2;

const leave = () => process.exit(0);
process.on('uncaughtException', leave);

const [url = '', keyFile = ''] = process.argv.slice(2);
const { key } = JSON.parse(readFileSync(keyFile, 'utf8')) as { key: string };
const payload = (await json(process.stdin)) as Record<string, unknown>;
const event = String(payload.hook_event_name);
// A run's worker has the run to ask for its permissions, and is not to be held up.
if (process.env.COSMOS_TASK && event === 'PermissionRequest') leave();
for (const field of PRIVATE_FIELDS) delete payload[field];
const body = JSON.stringify({ ...payload, fired_at: performance.timeOrigin }, (_name, value) =>
  typeof value === 'string' ? value.slice(0, LONGEST_STRING) : value,
);

const { request } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
const headers = { 'content-type': 'application/json', 'x-api-key': key };
const sent = request(url, { method: 'POST', headers, agent: false });
const deadline = setTimeout(
  leave,
  [...AWAITED, 'SessionEnd'].includes(event) ? AWAITED_MS : SILENCE_MS,
);
sent.end(body, () => event === 'SessionEnd' && leave());

const response = await new Promise<IncomingMessage>((resolve) => sent.on('response', resolve));
clearTimeout(deadline);
if (response.statusCode !== 200 || !AWAITED.includes(event) || process.env.COSMOS_TASK) leave();
response.setTimeout(SILENCE_MS, leave);
const output = (await json(response)) as { reason?: string; hookSpecificOutput?: object };
if (event === 'Stop' && output.reason) {
  writeSync(2, output.reason);
  process.exit(TELL_THE_MODEL);
}
if (output.hookSpecificOutput) writeSync(1, JSON.stringify(output));
