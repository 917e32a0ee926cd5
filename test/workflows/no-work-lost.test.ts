import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { CommittedWork } from '@/lib/contract/work';
import { inRepository, makeRepository } from '../repository';
import { setUp } from './work-tree-bench';

type Repository = ReturnType<typeof inRepository>;

interface Hands extends Repository {
  /** Writes a text that nothing else holds. */
  write: (file: string) => void;
  /** Git may refuse, as it does a worker. */
  attempt: (...args: string[]) => void;
  id: string;
  checkout: string;
  branch: string;
}

const commit = ({ attempt }: Hands) => [attempt('add', '--all'), attempt('commit', '-m', 'Own')];

const deeds = {
  file: ({ write, id }) => write(`src/é ${id}*.js`),
  edit: ({ write, id }) => write(`tracked/${id}`),
  hiddenEdit: ({ write, attempt, id }) => [
    attempt('update-index', '--assume-unchanged', `tracked/${id}`),
    write(`tracked/${id}`),
  ],
  ignored: ({ write, id }) => write(`reports/${id}.md`),
  secret: ({ write, id }) => write(`${id}.pem`),
  link: ({ dir, checkout, id }) => symlinkSync(`${checkout}/node_modules`, `${dir}/link-${id}`),
  innerRepository: ({ dir, write, id }) => [
    makeRepository(`${dir}/app-${id}`),
    write(`app-${id}/a`),
  ],
  innerCommit: (hands) => {
    const inner = makeRepository(`${hands.dir}/app-${hands.id}`);
    hands.write(`app-${hands.id}/a`);
    inner.git('add', '.');
    inner.git('commit', '-m', 'Inner');
  },
  inSubmodule: ({ write, id }) => write(`lib/${id}`),
  submoduleCommit: ({ write, attempt, id }) => [
    write(`lib/${id}`),
    attempt('-C', 'lib', 'add', '.'),
    attempt('-C', 'lib', 'commit', '-m', 'Inner'),
  ],
  commit: (hands) => [hands.write(`made-${hands.id}`), commit(hands)],
  stash: ({ write, attempt, git, id }) => [
    // Git itself would wipe an edit that it was told not to look at.
    attempt('update-index', '--no-assume-unchanged', ...git('ls-files', 'tracked').split('\n')),
    write(`stashed-${id}`),
    attempt('stash', '--include-untracked'),
  ],
  otherBranch: ({ attempt, id }) => attempt('switch', '--create', `other-${id}`),
  detach: ({ attempt }) => attempt('switch', '--detach', 'main'),
  comeBack: ({ attempt, branch }) => attempt('switch', branch),
} satisfies Record<string, (hands: Hands) => unknown>;

const deed = fc.constantFrom(...(Object.keys(deeds) as (keyof typeof deeds)[]));
const attempts = fc.array(
  fc.record({
    deeds: fc.array(deed, { minLength: 3, maxLength: 7 }),
    then: fc.constantFrom('answers', 'is killed', 'ends the run'),
  }),
  { minLength: 1, maxLength: 3 },
);

test('every byte that a worker wrote is on a branch or in a kept folder that the run names', async () => {
  const property = fc.asyncProperty(attempts, async (plan) => {
    const ids = plan.flatMap((each, at) => each.deeds.map((_, index) => `${at}-${index}`));
    const { shop, dir, root, open, sweep, kept, reports } = setUp({
      '.gitignore': 'reports/\nnode_modules/\n',
      ...Object.fromEntries(ids.map((id) => [`tracked/${id}`, 'old'])),
    });
    const lib = makeRepository(`${dir}/lib`, { l: 'lib' });
    shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', lib.dir, 'lib');
    shop.git('commit', '-m', 'Lib');
    shop.put('node_modules/mine', 'mine');

    const written = new Map<string, string>();
    const branches = new Set(['cosmos/run-1']);
    const note = ({ otherBranches }: CommittedWork) =>
      otherBranches.forEach((name) => branches.add(name));
    const end = () => sweep(async (_, work) => note(work));
    for (const [at, each] of plan.entries()) {
      const tree = await open();
      for (const [index, name] of each.deeds.entries()) {
        const id = `${at}-${index}`;
        deeds[name]({
          ...tree,
          id,
          checkout: shop.dir,
          write(file) {
            written.set(file, `bytes of ${id}.`);
            tree.put(file, `bytes of ${id}.`);
          },
          attempt(...args) {
            try {
              tree.git(...args);
            } catch {
              // The worker goes on.
            }
          },
        });
      }
      if (each.then === 'answers') note(await tree.commit('Step'));
      if (each.then === 'ends the run') await end();
    }
    await end();

    const onBranches = shop.git('log', '--patch', '--format=', ...branches, '--');
    const held = (await kept()).map((file) => `${root}/run-1/${file}`);
    const isInFolder = (file: string, text: string) =>
      held.some((named) => {
        const full = `${root}/run-1/${file}`;
        const place = full.startsWith(`${named}/`) ? full : named.endsWith(`/${file}`) && named;
        return place && existsSync(place) && readFileSync(place, 'utf8') === text;
      });
    const lost = [...written].filter(
      ([file, text]) => !onBranches.includes(text) && !isInFolder(file, text),
    );
    expect(lost).toEqual([]);
    expect(onBranches).not.toMatch(/\.pem|mode 120000|new file mode 160000\n.*\n.*\n.*app-/);
    expect(readFileSync(`${shop.dir}/node_modules/mine`, 'utf8')).toBe('mine');
    expect([shop.git('status', '--short'), ...reports]).toEqual(['']);
  });
  await fc.assert(property, { seed: 20, numRuns: 12, endOnFailure: true });
}, 120_000);
