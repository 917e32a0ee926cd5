import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';

/** All that a command under test can run by name, besides `node` and the test's own stand-ins. */
const TOOLS =
  'git git-crypt sh bash env cat cp echo ls mkdir mount mv printf ps rm setpriv sleep touch true unshare';

/** These would reach the services and the Claude Code of the person who runs the tests. */
const PERSONAL = /^(CLAUDE|ANTHROPIC_|BRAIN_TELEGRAM_|COSMOS_(EXECUTOR|OLLAMA|TELEGRAM_API)$)/;

/**
 * An environment in which this machine's `claude` cannot be found. A test puts its stand-ins on
 * `PATH`; any folder of this machine's PATH that it names is left out.
 */
export function sealedEnvironment(home: string, own: Record<string, string> = {}) {
  const tools = mkdtempSync(path.join(tmpdir(), 'cosmos-path-'));
  symlinkSync(process.execPath, path.join(tools, 'node'));
  for (const name of TOOLS.split(' ')) {
    const program = which.sync(name, { nothrow: true });
    if (program) symlinkSync(program, path.join(tools, name));
  }
  const folders = (list = '') => list.split(path.delimiter).filter(Boolean);
  const machine = [...folders(process.env.PATH), path.dirname(process.execPath)];
  const standIns = folders(own.PATH).filter((folder) => !machine.includes(folder));
  const env: NodeJS.ProcessEnv = { ...process.env };
  for (const name of Object.keys(env)) if (PERSONAL.test(name)) delete env[name];
  return {
    env: {
      ...env,
      HOME: path.join(home, 'user'),
      COSMOS_HOME: home,
      CLAUDE_CONFIG_DIR: path.join(home, 'claude'),
      ...own,
      PATH: [...standIns, tools].join(path.delimiter),
    },
    remove: () => rmSync(tools, { recursive: true, force: true }),
  };
}
