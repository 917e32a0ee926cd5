import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const VERSION = '2.1.358';

/** A copy from npm for this check alone. The machine's own Claude Code is never started. */
export function installClaudeCode(): string {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  const prefix = path.resolve('node_modules', '.cache', `claude-code-${VERSION}`);
  const program = path.join(prefix, 'node_modules', name, 'claude');
  if (!existsSync(program)) {
    const args = [
      'install',
      '--silent',
      '--ignore-scripts',
      '--prefix',
      prefix,
      `${name}@${VERSION}`,
    ];
    execFileSync('npm', args, { stdio: 'inherit' });
  }
  return program;
}
