import { expect, it, onTestFinished } from 'vitest';
import { makeScratch } from '@/test/cli';
import { inRepository } from '@/test/repository';
import { MANIFEST, onlyInstalls, suggestRules } from './suggested-rules';

type Files = Record<string, string>;

function folderOf(files: Files): string {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  for (const [name, text] of Object.entries(files)) inRepository(scratch.dir).put(name, text);
  return scratch.dir;
}

const packageJson = (fields: object) => ({ 'package.json': JSON.stringify(fields) });
const scripts = { test: 'vitest' };
const NODE = packageJson({ scripts });
const NPM = { ...NODE, 'package-lock.json': '{}' };
const PYTEST = '[[package]]\nname = "pytest"\n';

it.each<[string, Files, string | null, string | null]>([
  ['npm', NPM, 'npm ci', 'npm test'],
  ['a shrinkwrap', { ...NODE, 'npm-shrinkwrap.json': '{}' }, 'npm ci', 'npm test'],
  ['no lock', NODE, 'npm install --no-package-lock', 'npm test'],
  [
    'an ignored lock',
    { ...NPM, '.gitignore': '/package-lock.json\r\n' },
    'npm install --no-package-lock',
    'npm test',
  ],
  ['pnpm', { ...NODE, 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', 'pnpm test'],
  [
    'Yarn 1',
    { ...NODE, 'yarn.lock': '# yarn lockfile v1\n' },
    'yarn install --frozen-lockfile',
    'yarn test',
  ],
  [
    'a later Yarn',
    { ...NODE, 'yarn.lock': '\n__metadata:\n' },
    'yarn install --immutable',
    'yarn test',
  ],
  [
    'a lock left by another tool',
    { ...NPM, 'yarn.lock': '', ...packageJson({ scripts, packageManager: 'npm@10.0.0' }) },
    'npm ci',
    'npm test',
  ],
  [
    'the script of npm init',
    { ...NPM, ...packageJson({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
    'npm ci',
    null,
  ],
  [
    '"test" outside the scripts',
    { ...NPM, ...packageJson({ directories: { test: 'test' } }) },
    'npm ci',
    null,
  ],
  ['a broken package.json', { ...NPM, 'package.json': '{' }, 'npm ci', null],
  ['uv', { 'uv.lock': PYTEST }, 'uv sync --frozen', 'uv run --frozen pytest'],
  [
    'pytest in an extra',
    { 'uv.lock': `${PYTEST}{ name = "pytest", marker = "extra == 'test'" }` },
    'uv sync --frozen --extra=test',
    'uv run --frozen pytest',
  ],
  ['uv without pytest', { 'uv.lock': '' }, 'uv sync --frozen', null],
  [
    'Poetry',
    { 'poetry.lock': PYTEST },
    'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install',
    'poetry run pytest',
  ],
  ['Cargo', { 'Cargo.toml': '[package]\n' }, 'cargo fetch', 'cargo test'],
  ['a Cargo workspace', { 'Cargo.toml': '[workspace]\n' }, 'cargo fetch', 'cargo test --workspace'],
  [
    'Go beside a formatter',
    { 'go.mod': '', 'package.json': '{}' },
    'go mod download',
    'go test ./...',
  ],
  ['make', { Makefile: 'check:\n\tlint\nall test: build\n' }, null, 'make test'],
  ['a variable of make', { GNUmakefile: 'test := 1\ncheck:\n' }, null, 'make check'],
  ['nothing known', { 'README.md': '' }, null, null],
])('suggests for %s', (_name, files, setup, check) => {
  const folder = folderOf(files);
  expect(suggestRules(folder)).toMatchObject({ setup, check, allow: check ? [check] : [] });
  if (setup) expect(onlyInstalls(folder, setup)).toBe(true);
});

it('copies the files of the environment, but not those for production', () => {
  const folder = folderOf({ '.env': '', '.env.test': '', '.env.production': '' });
  expect(suggestRules(folder).copy).toEqual(['.env', '.env.test']);
});

it.each<[string, Files]>([
  ['npm ci && npm run build', NPM],
  ['npm ci', packageJson({ scripts: { prepare: 'tsc' } })],
  ['npm ci', packageJson({ scripts: { prepublish: 'tsc' } })],
  ['npm ci', { ...NPM, 'binding.gyp': '' }],
  [
    'npm ci',
    {
      ...packageJson({ workspaces: ['packages/*'] }),
      'packages/a/package.json': '{"scripts":{"postinstall":"tsc"}}',
    },
  ],
  ['uv sync --no-editable', {}],
  ['uv sync', { 'pyproject.toml': 'build-backend = "maturin"' }],
])('knows that %s depends on the code, with %j', (command, files) => {
  expect(onlyInstalls(folderOf(files), command)).toBe(false);
});

it('tells a manifest from code', () => {
  const files = ['web/package.json', '.yarn/patches/a.patch', 'src/package.ts', 'go.sum'];
  expect(files.map((file) => MANIFEST.test(file))).toEqual([true, true, false, true]);
});
