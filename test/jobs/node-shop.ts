import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { inRepository, makeRepository } from '../repository';

export const SHOP_KEY = 'tulip-4417-seven';

/** Npm needs no registry for this project, and must ask none. */
export const OFFLINE_NPM = {
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

const cart = (price: string, total: string) =>
  `const { sum } = require('tally');\n\nexports.total = (${price}) => ${total};\n`;
const tax = (rate: number) => `exports.withTax = (price) => price * ${rate};\n`;
const testOf = (claim: string) => `const assert = require('node:assert');\n\nassert.${claim};\n`;

const FILES = {
  '.gitignore': '.env\nnode_modules/\n',
  'package.json': JSON.stringify({
    name: 'shop',
    scripts: { test: 'node --env-file=.env run-tests.js' },
    dependencies: { tally: 'file:vendor/tally.tgz' },
  }),
  'run-tests.js': `console.log('Testing with the key', process.env.SHOP_KEY.trim());
for (const name of require('node:fs').readdirSync('test')) {
  require('./test/' + name);
  console.log('ok', name);
}\n`,
  'cart.js': cart('prices', 'sum(prices)'),
  'test/cart.js': testOf("equal(require('../cart').total([1, 2]), 3)"),
};

/** A Node project whose tests need its `.env`, and a dependency that `npm ci` takes from a tarball. */
export function makeNodeShop(dir: string, env: Record<string, string>) {
  const { put } = inRepository(dir);
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: dir, env: { ...env, ...OFFLINE_NPM } as never });
  put('vendor/package/package.json', '{ "name": "tally", "version": "1.0.0" }');
  put('vendor/package/index.js', 'exports.sum = (all) => all.reduce((a, b) => a + b, 0);\n');
  execFileSync('tar', ['-czf', 'tally.tgz', 'package'], { cwd: `${dir}/vendor` });
  rmSync(`${dir}/vendor/package`, { recursive: true });
  put('package.json', FILES['package.json']);
  put('.env', `SHOP_KEY=${SHOP_KEY}\n`);
  run('npm', 'install', '--package-lock-only');
  return makeRepository(dir, FILES);
}

export const [ROUND, TAX, NAME] = ['Round the total', 'Add the tax', 'Accept an empty cart'];
export const TODO_FILE = 'todo/shop.md';
export const BRAIN_FILES = {
  'projets/shop.md': '# Shop\n\nPrices are in euros.\n',
  [TODO_FILE]: `# Shop\n\n- [ ] ${ROUND}\n  - [ ] 1.2 and 1.2 make 2\n- [ ] ${TAX}\n- [ ] ${NAME}\n`,
};
export const RESOLVED_CART = cart('prices = []', 'Math.round(sum(prices))');

export type ShopMove = { tool: string; input: object } | { signal: string; payload: object };

const write = (file_path: string, content: string) => ({
  tool: 'Write',
  input: { file_path, content },
});
const rewrite = (file_path: string, content: string) => [
  { tool: 'Read', input: { file_path } },
  write(file_path, content),
];
const runsTests = { tool: 'Bash', input: { command: 'npm test' } };
const claims = (summary: string, rest = {}) => ({
  signal: 'RETURN',
  payload: { result: { status: 'ok', summary, tests: { passed: 2, failed: 0 }, ...rest } },
});

/** What the worker of each to-do does, by a text that only its packet has. */
export function workersMoves(): Record<string, ShopMove[]> {
  return {
    [`"title":"${ROUND}"`]: [
      ...rewrite('cart.js', cart('prices', 'Math.round(sum(prices))')),
      write('test/round.js', testOf("equal(require('../cart').total([1.2, 1.2]), 2)")),
      runsTests,
      claims('The total is rounded.', { evidence: ['test/round.js asserts it.'] }),
    ],
    [`"title":"${TAX}"`]: [
      write('tax.js', tax(1.02)),
      write('test/tax.js', testOf("equal(require('../tax').withTax(100), 120)")),
      runsTests,
      claims('The tax is added, and all tests pass.'),
      ...rewrite('tax.js', tax(1.2)),
      claims('The rate was wrong. It is now 20%.'),
    ],
    [`"title":"${NAME}"`]: [
      ...rewrite('cart.js', cart('prices = []', 'sum(prices)')),
      write('test/empty.js', testOf("equal(require('../cart').total(), 0)")),
      runsTests,
      claims('An empty cart costs nothing.'),
      ...rewrite('cart.js', RESOLVED_CART),
      claims('An empty cart costs nothing, and the total is still rounded.'),
    ],
  };
}
