import { existsSync } from 'node:fs';
import path from 'node:path';
import { textAt } from '@/server/system/read-file';

// All in English: these are names of files.

const DEPENDENCIES = /^(node_modules|bower_components|\.venv|\.tox|\.terraform|\.pnpm-store)$/;
const CACHES =
  /^(__pycache__|.*\.egg-info|\.(pytest_cache|mypy_cache|ruff_cache|next|nuxt|turbo|svelte-kit|parcel-cache|gradle|nyc_output|dart_tool))$/;
const CACHE_FILES = /^(\.DS_Store|Thumbs\.db|\.eslintcache|\.coverage|.*\.(pyc|tsbuildinfo))$/;

/** A person could have made a folder of such a name, so it takes a file beside it that builds it. */
const BUILT_BY: [folder: RegExp, manifest: string, says?: RegExp][] = [
  [/^(dist|build)$/, 'package.json', /"build"\s*:/],
  [/^coverage$/, 'package.json'],
  [/^target$/, 'Cargo.toml'],
  [/^target$/, 'pom.xml'],
  [/^build$/, 'build.gradle'],
  [/^build$/, 'build.gradle.kts'],
  [/^vendor$/, 'composer.json'],
];

export const isDependencyFolder = (name: string) => DEPENDENCIES.test(name);

/** Whether a tool makes this file or folder again, so that deleting it loses nothing. */
export function isRemade(file: string): boolean {
  const name = path.basename(file);
  if ([DEPENDENCIES, CACHES, CACHE_FILES].some((names) => names.test(name))) return true;
  if (['CACHEDIR.TAG', 'pyvenv.cfg'].some((mark) => existsSync(path.join(file, mark)))) return true;
  return BUILT_BY.some(
    ([folder, manifest, says = /./]) =>
      folder.test(name) && says.test(textAt(path.dirname(file), manifest) ?? ''),
  );
}
