import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { listLanguages } from './inline-messages.js';
import { buildStamp, hashSources, root, run } from './project.js';

const withPages = !process.argv.includes('--server');
const sources = hashSources();

/** English is at the top of `out`, and each other language in a folder of its own. */
function exportPages() {
  const [out, staged] = [path.join(root, 'out'), path.join(root, 'dist', 'out')];
  const languages = (process.env.COSMOS_LANGUAGES ??= listLanguages().join(',')).split(',');
  mkdirSync(path.dirname(staged));
  for (const [index, language] of languages.entries()) {
    process.env.COSMOS_LANGUAGE = language;
    run(process.execPath, ['node_modules/next/dist/bin/next', 'build']);
    renameSync(out, index === 0 ? staged : path.join(staged, language));
  }
  renameSync(staged, out);
}

async function compileScanner() {
  const { error } = await asc.main(
    [
      ...['server/transcripts/assembly/scanner.ts', '--baseDir', root],
      ...['--outFile', 'dist/scanner.wasm', '-O3', '--enable', 'simd', '--runtime', 'stub'],
      // In pages of 64 KiB: 4 MiB of notes, a line of 16 MiB, and room to read past its end.
      ...['--initialMemory', '321'],
    ],
    { stdout: process.stderr, stderr: process.stderr },
  );
  if (error) throw error;
}

rmSync(path.join(root, 'dist'), { recursive: true, force: true });
if (withPages) exportPages();
await compileScanner();

await build({
  absWorkingDir: root,
  entryPoints: {
    cosmos: 'server/cli/main.ts',
    'cosmos-hook': 'server/cli/hook-script.ts',
    'cosmos-watchdog': 'server/agents/process/watchdog.ts',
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
