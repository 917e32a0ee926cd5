import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { buildStamp, hashSources, root, run } from './project.js';

const withPages = !process.argv.includes('--server');
const sources = hashSources();

rmSync(path.join(root, 'dist'), { recursive: true, force: true });
if (withPages) run(process.execPath, ['node_modules/next/dist/bin/next', 'build']);

await build({
  absWorkingDir: root,
  entryPoints: {
    cosmos: 'server/cli/main.ts',
    'cosmos-hook': 'server/cli/hook-script.ts',
    'cosmos-digest': 'server/engine/sources/transcripts/digest-thread.ts',
  },
  // Its main file loads its parts in a way that cannot be bundled.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['next', 'libsql', 'bufferutil', 'utf-8-validate'],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: `import { createRequire as bundleRequire } from 'node:module';
const require = bundleRequire(import.meta.url);`,
  },
  logLevel: 'warning',
});

if (withPages) writeFileSync(buildStamp, sources);
