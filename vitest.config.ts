import { defineConfig } from 'vitest/config';
import { inlineMessages } from './scripts/inline-messages.js';

/** These replace modules, so they cannot share them with other tests. */
const apart = [
  'test/engine/{age,bulk,incremental}.test.ts',
  'lib/client/subscriptions.test.ts',
  'server/web/convergence.test.ts',
];

export default defineConfig({
  plugins: [{ name: 'messages', enforce: 'pre', transform: (code) => inlineMessages(code, 'en') }],
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // Most tests wait on a server or the disk, so two cores can both be used.
    maxWorkers: 2,
    setupFiles: ['test/languages/equal-texts.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'together',
          include: ['{lib,server,components,scripts,test}/**/*.test.ts'],
          exclude: apart,
          // Loading the engine anew for each file would take minutes in all.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'apart', include: apart } },
    ],
  },
});
