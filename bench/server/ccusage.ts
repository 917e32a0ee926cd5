import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Installed for the run: it has a package for each platform, which a lock file would have to list. */
export function installCcusage(folder: string): string {
  const flags = ['--silent', '--ignore-scripts', '--prefix', folder];
  execFileSync('npm', ['install', ...flags, 'ccusage@20.0.24']);
  return join(folder, 'node_modules', 'ccusage', 'package.json');
}

export function runCcusage(manifest: string, config: string) {
  const { bin } = JSON.parse(readFileSync(manifest, 'utf8')) as { bin: { ccusage: string } };
  const flags = ['claude', 'daily', '--instances', '--offline', '--json'];
  const env = {
    PATH: process.env.PATH,
    HOME: config,
    CLAUDE_CONFIG_DIR: config,
    NODE_ENV: 'production',
  } as const;
  const output = execFileSync(process.execPath, [join(dirname(manifest), bin.ccusage), ...flags], {
    env,
    maxBuffer: 256 * 1024 * 1024,
  });
  const { totals } = JSON.parse(String(output)) as { totals: Record<string, number> };
  return {
    input: totals.inputTokens,
    output: totals.outputTokens,
    cacheRead: totals.cacheReadTokens,
    cacheWrite: totals.cacheCreationTokens,
  };
}
