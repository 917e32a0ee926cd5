// These scripts run on a fresh clone, so they import nothing but Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const buildStamp = path.join(root, 'dist', 'sources.sha256');

const sources = [
  'app',
  'components',
  'languages',
  'lib',
  'public',
  'server',
  'scripts/build.js',
  'scripts/inline-messages.js',
  'next.config.ts',
  'package.json',
  'postcss.config.json',
  'tsconfig.json',
];

/** @param {string} entry @returns {string[]} */
function filesUnder(entry) {
  const full = path.join(root, entry);
  if (!existsSync(full) || entry.endsWith('.test.ts')) return [];
  if (!statSync(full).isDirectory()) return [entry];
  return readdirSync(full)
    .sort()
    .flatMap((name) => filesUnder(`${entry}/${name}`));
}

export function hashSources() {
  const hash = createHash('sha256');
  for (const file of sources.flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(path.join(root, file)));
  }
  return hash.digest('hex');
}

/**
 * Exits if the command fails. Its output goes to stderr, which leaves stdout to `--json`.
 * A quiet command's output is shown only if it fails.
 * @param {string} command @param {string[]} args
 */
export function run(command, args, { quiet = false } = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['ignore', 2, 2],
    encoding: 'utf8',
    maxBuffer: Infinity,
    shell: process.platform === 'win32' && command === 'npm',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
  if (status === 0) return;
  if (stdout || stderr) console.error(`${stdout}${stderr}`);
  console.error(`"${[command, ...args].join(' ')}" failed: ${error?.message ?? 'see above'}.`);
  process.exit(status ?? 1);
}
