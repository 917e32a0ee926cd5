import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Refusal } from '@/lib/contract/errors';
import { allOf, say } from '@/lib/contract/message';
import type { JsonText } from './json-text';

type SettingsDocument = JsonText & { file: string; ensure(keys: string[], empty: object): void };

export const AGENT_NAME = 'claude-code';
export const HOOK_SCRIPT = 'cosmos-hook.js';
/** The second is for a user whose stock engine already has the first. */
const SERVER_NAMES = ['brain', 'cosmos'];

const background = { async: true };
const EVENTS = {
  SessionStart: background,
  UserPromptSubmit: background,
  PostToolUse: background,
  PostToolUseFailure: background,
  Notification: background,
  SubagentStop: background,
  StopFailure: background,
  // It runs beside the terminal's own prompt, and whichever answers first decides.
  PermissionRequest: { timeout: 600 },
  // In the background too, but it can wake the model with a reminder.
  Stop: { asyncRewake: true },
  // Claude Code leaves without waiting for a background hook. This one does not wait for an answer.
  SessionEnd: {},
};

const ourServer = z.object({
  args: z.tuple([
    z.string(),
    z.literal('mcp'),
    z.string(),
    z.literal('--as'),
    z.literal(`agent:${AGENT_NAME}`),
  ]),
});
const ourHook = z.object({ command: z.string().includes(HOOK_SCRIPT) });

const listAt = (document: SettingsDocument, path: (string | number)[]): unknown[] => {
  const found = document.get(path);
  return Array.isArray(found) ? found : [];
};

/** The MCP server that connecting added, with the brain that it serves. */
export function findServer(document: SettingsDocument) {
  return SERVER_NAMES.flatMap((name) => {
    const { data } = ourServer.safeParse(document.get(['mcpServers', name]));
    return data ? [{ name, brain: data.args[2] }] : [];
  })[0];
}

/** With no `server`, takes ours out. */
export function setServer(document: SettingsDocument, server?: object): void {
  const ours = findServer(document)?.name;
  if (ours && isDeepStrictEqual(document.get(['mcpServers', ours]), server)) return;
  if (ours) document.remove(['mcpServers', ours]);
  if (!server) return;
  document.ensure(['mcpServers'], {});
  const name =
    ours ?? SERVER_NAMES.find((each) => document.get(['mcpServers', each]) === undefined);
  if (!name) {
    throw new Refusal(
      'conflict',
      say('cli.server-name-clash', {
        file: document.file,
        serverNames: allOf(SERVER_NAMES),
      }),
    );
  }
  document.add(['mcpServers'], server, name);
}

/** With no `command`, takes ours out. A hook that the user has put in one of our groups stays. */
export function setHooks(document: SettingsDocument, command?: string): void {
  if (command) document.ensure(['hooks'], {});
  for (const [event, options] of Object.entries(EVENTS)) {
    const path = ['hooks', event];
    const wanted = { type: 'command', command, ...options };
    let present = false;
    for (const group of [...listAt(document, path).keys()].reverse()) {
      const handlers = [...path, group, 'hooks'];
      for (const [index, handler] of [...listAt(document, handlers).entries()].reverse()) {
        if (!ourHook.safeParse(handler).success) continue;
        if (!present && isDeepStrictEqual(handler, wanted)) present = true;
        else if (listAt(document, handlers).length > 1) document.remove([...handlers, index]);
        else document.remove([...path, group]);
      }
    }
    if (!command || present) continue;
    document.ensure(path, []);
    document.add(path, { hooks: [wanted] });
  }
}
