import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import lockfile from 'proper-lockfile';
import { z } from 'zod';
import { commandLine } from '@/lib/base/shell-quoting';
import type { ConnectRequest, ConnectResult } from '@/lib/contract/connect';
import { Refusal } from '@/lib/contract/errors';
import { HOOK_PATH } from '@/lib/contract/hook';
import { say } from '@/lib/contract/message';
import {
  AGENT_NAME,
  findServer,
  HOOK_SCRIPT,
  setHooks,
  setServer,
} from '@/server/agents/claude-code/connect/entries';
import { claudeCodePaths } from '@/server/agents/claude-code/paths';
import { packagePath } from '@/server/installed/package-path';
import { describeFault, faultCode } from '@/server/system/faults';
import { entriesIn } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';
import { issueAgentKey } from '../agent-keys';
import { CredentialStore } from '../credential-store';
import { homePath, stdioOf } from '../locations';
import { readPrivateFile } from '../private-file';
import { SettingsDocument } from './settings-document';

/** The hooks read their key here, so that Claude Code's settings hold no secret. */
const recordSchema = z.object({
  version: z.literal(1),
  brain: z.string(),
  key: z.string(),
  made: z.object({ hooks: z.array(z.string()), servers: z.array(z.string()) }),
});

type Connection = z.infer<typeof recordSchema>;

/** There is one record for each folder of Claude Code's settings that was connected. */
function readRecords(except?: string): Connection[] {
  return entriesIn(homePath('connections'))
    .map(({ name }) => homePath('connections', name))
    .filter((file) => file.endsWith('.json') && file !== except)
    .flatMap((file) => readPrivateFile(file, recordSchema) ?? []);
}

/** The link that a connection's hooks log in with, unless it was revoked. */
function linkOf(store: CredentialStore, record: Connection | undefined) {
  return store.read().links.find(({ token }) => token === record?.key);
}

/** What revokes the key of a connection that ends. Another folder of settings may still need it. */
function revocationOf(record: Connection | undefined, recordFile: string) {
  if (!record || !existsSync(record.brain)) return undefined;
  if (readRecords(recordFile).some(({ key }) => key === record.key)) return undefined;
  const store = new CredentialStore(record.brain);
  const link = linkOf(store, record);
  return link && (() => store.revoke(link.name));
}

/** A running Claude Code rewrites its file of servers often, under this same lock. */
async function lock(file: string): Promise<() => Promise<void>> {
  if (!existsSync(file)) return async () => {};
  const retries = { retries: 50, minTimeout: 20, maxTimeout: 100 };
  return lockfile.lock(file, { realpath: false, retries }).catch((error: unknown) => {
    const cause =
      faultCode(error) === 'ELOCKED' ? say('cli.another-program-holds') : describeFault(error);
    throw new Refusal('locked', say('cli.file-unchangeable', { file, cause }));
  });
}

/** Adds the MCP server and the hooks to Claude Code's user settings, in place of another brain's. */
export async function connectClaudeCode(
  store: CredentialStore,
  url: string,
  { remove, dryRun, check }: ConnectRequest,
): Promise<ConnectResult> {
  const { brain } = store;
  const command = [
    process.execPath,
    packagePath('dist', 'cosmos.js'),
    'connect',
    brain,
    '--url',
    url,
  ];
  if (check) {
    const wasConnected = readRecords().some((record) => linkOf(store, record));
    return { wasConnected, diffs: [], command, home: homePath() };
  }

  const paths = claudeCodePaths();
  const id = createHash('sha256').update(paths.hooks).digest('hex').slice(0, 24);
  const recordFile = homePath('connections', `${id}.json`);

  const release = dryRun ? undefined : await lock(paths.servers);
  try {
    const record = readPrivateFile(recordFile, recordSchema);
    const hooks = new SettingsDocument(paths.hooks, record?.made.hooks ?? []);
    const servers = new SettingsDocument(paths.servers, record?.made.servers ?? []);
    const connected = findServer(servers)?.brain ?? record?.brain;
    const documents = [servers, hooks];
    const removes = remove && (connected ?? brain) === brain;

    if (removes) {
      setServer(servers);
      setHooks(hooks);
      for (const document of documents) document.prune();
    } else if (!remove) {
      // Over stdio the brain's tools work while the server is down, and never wait for it.
      setServer(servers, { type: 'stdio', ...stdioOf(brain, homePath())(AGENT_NAME) });
      const script = packagePath('dist', HOOK_SCRIPT);
      const address = new URL(HOOK_PATH, url).href;
      setHooks(hooks, commandLine(process.execPath, script, address, recordFile));
    }
    const diffs = documents.flatMap(({ diff }) => diff ?? []);
    const hasKey = !!linkOf(store, record);
    // Connecting one brain ends the connection of another.
    const ends = remove ? removes : record?.brain !== brain;
    const revoke = ends ? revocationOf(record, recordFile) : undefined;
    const renews = !remove && connected === brain && !hasKey;

    if (!dryRun && !remove) {
      const { key } = await issueAgentKey(store, AGENT_NAME);
      const made = { hooks: hooks.made, servers: servers.made };
      replaceJson(recordFile, { version: 1, brain, key, made } satisfies Connection);
    }
    if (!dryRun) for (const document of documents) document.save();
    if (!dryRun) await revoke?.();
    if (!dryRun && removes) rmSync(recordFile, { force: true });
    return {
      wasConnected: connected === brain && hasKey,
      diffs,
      key: renews ? 'renew' : remove && revoke ? 'revoke' : undefined,
      command,
      home: homePath(),
    };
  } finally {
    await release?.();
  }
}
