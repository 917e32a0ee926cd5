import next from 'eslint-config-next/core-web-vitals';
import typescript from 'typescript-eslint';
import { importRules } from './scripts/import-rules.js';

/** Lowest first. A feature may import those before it. */
const features = [
  'search',
  'notes',
  'gates',
  'sessions',
  'claims',
  'settings',
  'history',
  'workflows',
  'live',
  'projects',
  'jobs',
  'rules',
  'learning',
  'graph',
  'trials',
  'health',
  'first-steps',
  'ask',
  'distillation',
  'journal',
  'inbox',
  'briefings',
  'notifications',
];

/** Lowest first. Each may import those before it. */
const library = [
  'lib/contract',
  'lib/base',
  'lib/brain',
  'lib/access',
  ...features.map((name) => `lib/features/${name}`),
  'lib/api',
];
const shared = ['lib/contract', 'lib/base'];
/** What both the engine and the runner stand on. */
const beneath = [
  'lib/mcp',
  'server/system',
  'server/installed',
  'server/transcripts',
  'server/git',
  'server/ollama',
];

/** What each folder may import, besides itself. Only the engine is given a brain's rules. */
const mayImport = {
  ...Object.fromEntries(library.map((folder, index) => [folder, library.slice(0, index)])),
  'lib/mcp': shared,
  'lib/client': shared,
  'server/system': shared,
  'server/store': [...shared, 'server/system'],
  'server/agents': [
    ...shared,
    'server/system',
    'server/installed',
    'server/transcripts',
    'server/git',
  ],
  'server/transcripts': [...shared, 'server/system'],
  'server/git': [...shared, 'server/system'],
  'server/installed': shared,
  'server/ollama': shared,
  'server/engine': [...library, ...beneath, 'server/store', 'server/agents/followed-program.ts'],
  'server/web': [...shared, 'lib/mcp', 'server/installed'],
  'server/ambient': [...shared, ...beneath, 'server/agents'],
  'server/cli': ['server', ...shared, 'lib/mcp'],
  components: [...shared, 'lib/client'],
  app: ['components', ...shared, 'lib/client'],
};

/** The files that may read past the gate. Each returns only what it has decided that the viewer may see. */
const pastTheGate = [
  'lib/access/whole.ts',
  'lib/api/agenda-view.ts',
  'lib/brain/ledger.ts',
  'lib/brain/public-facts.ts',
  'lib/features/graph/seen-routes.ts',
  'lib/features/health/seen-health.ts',
  'lib/features/learning/change-runs.ts',
  'lib/features/learning/manifest-findings.ts',
  'lib/features/live/measured.ts',
  'lib/features/sessions/visibility.ts',
  'lib/features/trials/view.ts',
];
const message = 'Read through the gate, from the brain that the view is given.';
const unfiltered = { regex: '/unfiltered$', allowImportNames: ['linkToWhole'], message };
const whole = { regex: '/access/whole$', message };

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
    plugins: { cosmos: importRules },
    rules: { 'cosmos/layers': ['error', mayImport], 'cosmos/no-circles': 'error' },
  },
  { rules: { 'no-restricted-imports': ['error', { patterns: [unfiltered, whole] }] } },
  { files: pastTheGate, rules: { 'no-restricted-imports': ['error', { patterns: [whole] }] } },
];

export default config;
