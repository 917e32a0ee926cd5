import { builtinModules } from 'node:module';
import path from 'node:path';
import next from 'eslint-config-next/core-web-vitals';
import typescript from 'typescript-eslint';

/** What each folder may import, besides itself. The first match decides. */
const mayImport = {
  'lib/contract': [],
  lib: [],
  'server/cli': ['server', 'lib'],
  'server/engine': ['lib'],
  'server/web': ['lib'],
  'server/ambient': ['lib'],
  components: ['lib'],
  app: ['components', 'lib'],
};

const pureBuiltins = ['crypto', 'path', 'path/posix', 'url', 'util', 'buffer'];
const root = import.meta.dirname;
const within = (file, folder) => file === folder || file.startsWith(`${folder}/`);
const fromRoot = (file) => path.relative(root, file).replaceAll(path.sep, '/');

/** Unlike no-restricted-imports, this resolves relative paths and sees dynamic imports. */
const boundaries = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const folder = Object.keys(mayImport).find((name) => within(fromRoot(context.filename), name));
    if (!folder) return {};
    const allowed = [folder, ...mayImport[folder]];

    function check({ source }) {
      const name = source?.value;
      if (typeof name !== 'string') return;
      const bare = name.replace(/^node:/, '');
      if (name.startsWith('node:') || builtinModules.includes(name)) {
        if (within(folder, 'server') || pureBuiltins.includes(bare)) return;
        context.report({ node: source, message: `${folder} does no I/O: move this to server.` });
      } else if (name.startsWith('.') || name.startsWith('@/')) {
        const base = name.startsWith('.') ? path.dirname(context.filename) : root;
        const target = fromRoot(path.resolve(base, name.replace(/^@\//, '')));
        if (target === 'package.json' || allowed.some((each) => within(target, each))) return;
        context.report({
          node: source,
          message: `${folder} may import only from ${allowed.join(', ')}.`,
        });
      }
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

const config = [
  { ignores: ['dist', 'out', '.next', 'next-env.d.ts', 'test-results', 'playwright-report'] },
  ...next.map((entry) =>
    entry.rules ? { ...entry, files: ['{app,components,lib/client}/**/*.{ts,tsx}'] } : entry,
  ),
  ...typescript.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}'],
    plugins: { cosmos: { rules: { boundaries } } },
    rules: { 'cosmos/boundaries': 'error' },
  },
];

export default config;
