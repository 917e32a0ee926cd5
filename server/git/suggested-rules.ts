import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { NO_RULES, type ProjectRules } from '@/lib/contract/project-rules';
import { attempt } from '@/server/system/faults';

// All in English: these are commands and names of files.

/** The first whose file is there wins. Each `setup` only installs what the manifests name. */
const TOOLS: [file: string, setup: string, check: string][] = [
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile', 'pnpm test'],
  ['.yarnrc.yml', 'yarn install --immutable', 'yarn test'],
  ['yarn.lock', 'yarn install --frozen-lockfile', 'yarn test'],
  ['package-lock.json', 'npm ci', 'npm test'],
  ['package.json', 'npm install --no-package-lock', 'npm test'],
  ['uv.lock', 'uv sync --frozen', 'uv run pytest'],
  // By default Poetry keeps environments outside the project, where none would be removed.
  ['poetry.lock', 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install', 'poetry run pytest'],
  ['Cargo.toml', 'cargo fetch', 'cargo test'],
  ['go.mod', 'go mod download', 'go test ./...'],
];

const ENVIRONMENT_FILES = ['.env', '.env.local', '.env.test', '.env.test.local'];
const INSTALLS = /^((npm|pnpm|yarn) (ci|install|i)|uv sync|poetry install)( --?[\w=-]+)*$/;
const BUILDS_ON_INSTALL = /"(preinstall|install|postinstall|prepare)"\s*:/;

export const MANIFEST =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|\.(npm|yarn)rc(\.yml)?|pyproject\.toml|(uv|poetry)\.lock|Cargo\.(toml|lock)|go\.(mod|sum))$|^patches\//;

const textOf = (folder: string, file: string) =>
  attempt(() => readFileSync(path.join(folder, file), 'utf8')) ?? '';

/** What this set-up makes depends on the manifests alone, and not on the project's code. */
export function onlyInstalls(folder: string, command: string): boolean {
  const installs = INSTALLS.test(command) || TOOLS.some(([, setup]) => setup === command);
  return installs && !BUILDS_ON_INSTALL.test(textOf(folder, 'package.json'));
}

/** What a repository's files suggest. Nothing runs until the host has confirmed it. */
export function suggestRules(repository: string): ProjectRules {
  const has = (file: string) => existsSync(path.join(repository, file));
  const [, setup = null, usual] = TOOLS.find(([file]) => has(file)) ?? [];
  const hasTestScript = /"test"\s*:\s*"(?!echo \\"Error: no test)/.test(
    textOf(repository, 'package.json'),
  );
  const target = /^(test|check)\s*:/m.exec(textOf(repository, 'Makefile'))?.[1];
  const hasTests = usual && (hasTestScript || !/^(npm|pnpm|yarn) /.test(usual));
  const check = hasTests ? usual : target ? `make ${target}` : null;
  const copy = ENVIRONMENT_FILES.filter(has);
  return { ...NO_RULES, copy, setup, check, allow: check ? [check] : [] };
}
