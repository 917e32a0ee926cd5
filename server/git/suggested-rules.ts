import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { NO_RULES, type ProjectRules } from '@/lib/contract/project-rules';
import { attempt } from '@/server/system/faults';
import { entriesIn, textAt } from '@/server/system/read-file';

// All in English: these are commands and names of files.

const textOf = (folder: string, file: string) => textAt(folder, file) ?? '';

const packageSchema = z.object({
  scripts: z.record(z.string(), z.unknown()).optional(),
  packageManager: z.string().optional(),
  workspaces: z.unknown().optional(),
});

const packageOf = (folder: string) =>
  attempt(() => packageSchema.parse(JSON.parse(textOf(folder, 'package.json').trim()))) ?? {};

/** A lock file that git ignores is in the checkout, and in no work tree. */
function holds(folder: string, file: string): boolean {
  const ignored = textOf(folder, '.gitignore').split('\n');
  const isIgnored = ignored.some((line) => line.trim().replace(/^(\*\*)?\//, '') === file);
  return existsSync(path.join(folder, file)) && !isIgnored;
}

interface Commands {
  setup?: string;
  check?: string;
}

/** No install writes a lock file, which would be taken for the worker's change. */
function nodeInstall(folder: string): string {
  const has = (file: string) => holds(folder, file);
  const named = packageOf(folder).packageManager ?? '';
  const uses = (tool: string, lock: string) => has(lock) && (!named || named.startsWith(tool));
  if (uses('pnpm', 'pnpm-lock.yaml')) return 'pnpm install --frozen-lockfile';
  if (uses('yarn', 'yarn.lock')) {
    const isClassic = !/^__metadata:/m.test(textOf(folder, 'yarn.lock'));
    return `yarn install ${isClassic ? '--frozen-lockfile' : '--immutable'}`;
  }
  if (named.startsWith('pnpm')) return 'pnpm install --no-lockfile';
  return has('package-lock.json') || has('npm-shrinkwrap.json')
    ? 'npm ci'
    : 'npm install --no-package-lock';
}

function node(folder: string): Commands {
  if (!holds(folder, 'package.json')) return {};
  const setup = nodeInstall(folder);
  const script = packageOf(folder).scripts?.test;
  const hasTests = typeof script === 'string' && !/^$|Error: no test specified/.test(script);
  return { setup, check: hasTests ? `${setup.split(' ')[0]} test` : undefined };
}

// By default Poetry keeps environments outside the project, where none would be removed.
const POETRY = 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry';

function python(folder: string): Commands {
  const hasPytest = (lock: string) => /^name = "pytest"/m.test(textOf(folder, lock));
  if (holds(folder, 'uv.lock')) {
    // uv installs the `dev` group by itself, and no extra.
    const extra = /name = "pytest", marker = "[^"]*extra == '([\w-]+)'/.exec(
      textOf(folder, 'uv.lock'),
    );
    return {
      setup: `uv sync --frozen${extra ? ` --extra=${extra[1]}` : ''}`,
      check: hasPytest('uv.lock') ? 'uv run --frozen pytest' : undefined,
    };
  }
  if (!holds(folder, 'poetry.lock')) return {};
  const check = hasPytest('poetry.lock') ? 'poetry run pytest' : undefined;
  return { setup: `${POETRY} install`, check };
}

function cargo(folder: string): Commands {
  if (!holds(folder, 'Cargo.toml')) return {};
  // Where the root is a package too, `cargo test` leaves the other members out.
  const isWorkspace = /^\[workspace[\].]/m.test(textOf(folder, 'Cargo.toml'));
  return { setup: 'cargo fetch', check: isWorkspace ? 'cargo test --workspace' : 'cargo test' };
}

const go = (folder: string): Commands =>
  holds(folder, 'go.mod') ? { setup: 'go mod download', check: 'go test ./...' } : {};

function make(folder: string): Commands {
  const text = ['GNUmakefile', 'makefile', 'Makefile']
    .map((file) => textOf(folder, file))
    .find(Boolean);
  const targets = [...(text ?? '').matchAll(/^([\w -]+)::?(?![:=])/gm)].flatMap(([, names = '']) =>
    names.split(' '),
  );
  const target = ['test', 'check'].find((name) => targets.includes(name));
  return { check: target && `make ${target}` };
}

const ENVIRONMENT_FILES = ['.env', '.env.local', '.env.test', '.env.test.local'];

/** What a repository's files suggest. Nothing runs until the host has confirmed it. */
export function suggestRules(repository: string): ProjectRules {
  const tools = [node, python, cargo, go, make].map((tool) => tool(repository));
  // A package.json with no tests may only hold a formatter, beside a project in another language.
  const tested = tools.find(({ check }) => check);
  const setup = tested?.setup ?? tools.find((tool) => tool.setup)?.setup ?? null;
  const check = tested?.check ?? null;
  const copy = ENVIRONMENT_FILES.filter((file) => existsSync(path.join(repository, file)));
  return { ...NO_RULES, copy, setup, check, allow: check ? [check] : [] };
}

export const MANIFEST =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|\.pnpmfile\.cjs|yarn\.lock|\.(npm|yarn)rc(\.yml)?|pyproject\.toml|(uv|poetry)\.(lock|toml)|\.python-version|Cargo\.(toml|lock)|go\.(mod|sum|work))$|^(\.yarn\/)?patches\//;

const INSTALLS =
  /^((npm|pnpm|yarn) (ci|install|i)|uv sync|poetry install|cargo fetch|go mod download)( --?[\w=-]+)*$/;
const COPIES_CODE = /--(no-editable|install-links)/;
const INSTALL_SCRIPT = /^((pre|post)?(install|prepare)|prepublish|dependencies)$/;
const COMPILED_PYTHON =
  /maturin|scikit.build|meson|cython|setuptools.rust|^\[tool\.poetry\.build\]/im;
const DEEPEST_WORKSPACE = 3;

/** An install runs the scripts of every package of a workspace, and builds a native module. */
function buildsOnInstall(folder: string, depth: number): boolean {
  const scripts = Object.keys(packageOf(folder).scripts ?? {});
  if (scripts.some((name) => INSTALL_SCRIPT.test(name))) return true;
  if (['binding.gyp', 'setup.py'].some((file) => existsSync(path.join(folder, file)))) return true;
  if (COMPILED_PYTHON.test(textOf(folder, 'pyproject.toml'))) return true;
  return (depth > 0 ? entriesIn(folder) : [])
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
    .some(({ name }) => buildsOnInstall(path.join(folder, name), depth - 1));
}

/** What this set-up makes depends on the manifests alone, and not on the project's code. */
export function onlyInstalls(folder: string, command: string): boolean {
  if (!INSTALLS.test(command.replace(POETRY, 'poetry')) || COPIES_CODE.test(command)) return false;
  const isWorkspace = packageOf(folder).workspaces ?? holds(folder, 'pnpm-workspace.yaml');
  return !buildsOnInstall(folder, isWorkspace ? DEEPEST_WORKSPACE : 0);
}
