import { existsSync, readFileSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import { join, resolve } from 'node:path';
import { say, type Text } from '@/lib/contract/message';
import { followLinks, isInside } from '@/server/system/paths';

type Environment = Readonly<Record<string, string | undefined>>;

export interface DoltAddress {
  host: string;
  port: number;
  user: string;
  database: string;
}

export type DatabaseSettings =
  | { backend: 'sqlite'; path: string }
  | { backend: 'dolt'; address: DoltAddress }
  /** `problem` names settings and never their values: nothing of `.env.local` is served. */
  | { backend: 'unusable'; problem: Text };

/** The second is where a packaged brain keeps it, whose `brain-engine` is a link to the programme. */
export const SETTINGS_FILES = ['brain-engine/.env.local', '.env.local'];
export const DOLT_FOLDER = 'brain-dolt';

const SETTING = /^\s*(BRAIN_DB_(?:BACKEND|PATH)|BRAIN_DOLT_(?:HOST|PORT|USER|DB|DIR))\s*=(.*)$/;
const DEFAULT_PORT = 3307;

/** As CORTEX reads the file: no unquoting, and the first line of a name wins. */
function settingsInFile(root: string): Map<string, string> {
  const file = SETTINGS_FILES.map((name) => join(root, name)).find(
    (path) => existsSync(path) && isInside(root, followLinks(path)),
  );
  const settings = new Map<string, string>();
  for (const line of file ? readFileSync(file, 'utf8').split(/\r?\n/) : []) {
    const [, name, value = ''] = SETTING.exec(line) ?? [];
    if (name && !settings.has(name)) settings.set(name, value.trim());
  }
  return settings;
}

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

/** A running Dolt server leaves `<pid>:<port>:<secret>` in the folder that it serves. */
function portServing(folder: string): number | undefined {
  const path = join(folder, '.dolt/sql-server.info');
  return (existsSync(path) && Number(readFileSync(path, 'utf8').split(':')[1])) || undefined;
}

const unusable = (problem: Text): DatabaseSettings => ({ backend: 'unusable', problem });

function settingsOf(root: string, env: Environment, prefersDolt: boolean): DatabaseSettings {
  const inFile = settingsInFile(root);
  const setting = (name: string) => (env[name] ?? inFile.get(name)) || undefined;
  const isFromFile = (name: string) => env[name] === undefined && !!inFile.get(name);

  const path = resolve(root, setting('BRAIN_DB_PATH') ?? 'brain.db');
  const folder = resolve(root, setting('BRAIN_DOLT_DIR') ?? DOLT_FOLDER);
  const mayLook = !isFromFile('BRAIN_DOLT_DIR') || isInside(root, followLinks(folder));
  const hasFolder = mayLook && existsSync(join(folder, '.dolt'));
  const namesServer = ['HOST', 'PORT', 'DB', 'DIR'].some((key) => setting(`BRAIN_DOLT_${key}`));
  const looksLikeDolt = (namesServer || hasFolder) && (prefersDolt || !existsSync(path));
  const backend = setting('BRAIN_DB_BACKEND') ?? (looksLikeDolt ? 'dolt' : 'sqlite');

  if (backend === 'sqlite') {
    if (!isFromFile('BRAIN_DB_PATH') || isInside(root, followLinks(path))) return { backend, path };
    return unusable(say('engine.db-path-outside'));
  }
  if (backend !== 'dolt') return unusable(say('engine.db-backend-invalid'));

  const host = setting('BRAIN_DOLT_HOST') ?? '127.0.0.1';
  const port = Number(setting('BRAIN_DOLT_PORT') ?? DEFAULT_PORT);
  if (isFromFile('BRAIN_DOLT_HOST') && !isLoopback(host)) {
    return unusable(say('engine.dolt-host-not-loopback'));
  }
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    return unusable(say('engine.dolt-port-invalid'));
  if (!hasFolder && !namesServer) {
    return unusable(say('engine.dolt-database-absent'));
  }
  if (hasFolder && (portServing(folder) ?? port) !== port) {
    return unusable(say('engine.dolt-port-mismatch'));
  }
  const user = setting('BRAIN_DOLT_USER') ?? 'root';
  return {
    backend,
    address: { host, port, user, database: setting('BRAIN_DOLT_DB') ?? DOLT_FOLDER },
  };
}

/**
 * Where a brain keeps its claims. The environment wins over the brain's file. `prefersDolt` decides
 * for a brain that names no backend and shows signs of both.
 */
export function databaseSettings(
  root: string,
  env: Environment,
  prefersDolt: boolean,
): DatabaseSettings {
  try {
    return settingsOf(root, env, prefersDolt);
  } catch {
    return unusable(say('engine.database-settings-unreadable'));
  }
}
