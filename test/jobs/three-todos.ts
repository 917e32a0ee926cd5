// The story of jobs, told once: `npm test` plays it with the stand-in, and
// `npm run check:claude-code` with the real Claude Code and a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunView } from '@/lib/contract/views/workflows';
import type { Action } from '@/lib/contract/write';
import { isAlive } from '../is-alive';
import type { inRepository } from '../repository';
import type { Stage, Stages } from '../stand-ins/stages';
import { NAME, RESOLVED_CART, ROUND, SHOP_KEY, TAX, TODO_FILE } from './node-shop';

/** What the owner does. None of these waits for the outcome. */
export interface Owner {
  confirmRules(): Promise<unknown>;
  giveAll(): Promise<unknown>;
  land(run: RunView): Promise<unknown>;
  /** Finds that it conflicts, and sends it back. */
  sendBack(run: RunView): Promise<unknown>;
  revert(run: RunView): Promise<unknown>;
}

export interface Setting {
  brain: string;
  shop: ReturnType<typeof inRepository>;
  stages: Stages;
  owner: Owner;
  runs(): Promise<RunView[]>;
  /** Kills Cosmos, and serves again after `meanwhile`. Without it, Cosmos is left alone. */
  crash?(meanwhile: () => unknown): Promise<void>;
}

export function ownerOverMcp(write: (action: Action) => Promise<{ ok: boolean }>): Owner {
  async function act(action: Action) {
    const result = await write(action);
    assert.ok(result.ok, JSON.stringify(result));
  }
  const landing = ({ id, commit }: RunView) =>
    ({ type: 'run.land', run: id, commit: commit ?? '' }) as const;
  const rules = { copy: ['.env'], setup: 'npm ci', check: 'npm test', allow: ['npm test'] };
  return {
    confirmRules: () => act({ type: 'settings.set', project: { name: 'shop', ...rules } }),
    async giveAll() {
      for (const line of [3, 5, 6])
        await act({ type: 'run.start', todo: { path: TODO_FILE, line } });
    },
    land: (run) => act(landing(run)),
    async sendBack(run) {
      assert.match(JSON.stringify(await write(landing(run))), /"conflict".*cart\.js/);
      await act({ type: 'run.intervene', run: run.id, note: 'Resolve the conflict.' });
    },
    revert: ({ id }) => act({ type: 'run.revert', run: id }),
  };
}

/** One lands proven, one claims a false success and is mended, and one conflicts with the first. */
export async function threeTodos({ brain, shop, stages, owner, runs, crash }: Setting) {
  async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(200)) {
      const found = await look();
      if (found) return found;
    }
    const states = (await runs()).map(({ title, status, reason, steps, landing }) =>
      JSON.stringify([title, status, reason, steps[0]?.status, landing]),
    );
    throw new Error(`Waited in vain for ${what}.\n${states.join('\n')}`);
  }
  const job = (title: string, what: string, is: (run: RunView) => unknown) =>
    until(`"${title}" to be ${what}`, async () =>
      (await runs()).find((run) => run.title.endsWith(title) && is(run)),
    );
  const reviewed = (title: string, checks: number) =>
    job(
      title,
      'in review',
      (run) => run.steps[0]?.status === 'review' && run.checks.length >= checks,
    );
  const landed = (title: string) => job(title, 'landed', (run) => run.landed);
  const holdAt = (...held: Stage[]) => crash && held.forEach(stages.hold);
  async function killAt(stage: Stage, count = 1) {
    if (!crash) return;
    await until(`the stage ${stage}`, () => stages.waitingAt(stage).length >= count);
    await crash(async () => {
      // Git may finish. A worker or a command must end with Cosmos, and not get a move further.
      if (!['moved', 'tidied'].includes(stage))
        await until(`the end of the ${stage}`, () => !stages.waitingAt(stage).some(isAlive));
      stages.release(stage);
    });
  }
  const ticked = () =>
    [...readFileSync(`${brain}/${TODO_FILE}`, 'utf8').matchAll(/^- \[x\] (.*)/gm)].map(
      ([, title]) => title,
    );
  const subjects = () => shop.git('log', '--reverse', '--format=%s').split('\n');
  const passes = (run: RunView) => run.checks.map(({ passed }) => passed);

  await owner.confirmRules();
  holdAt('setup', 'worker', 'check');
  await owner.giveAll();
  await until('three jobs', async () => (await runs()).length === 3);
  await killAt('setup');
  await killAt('worker', 3);
  if (crash)
    for (const title of [ROUND, TAX, NAME])
      await job(title, 'checked', (run) => run.steps[0]?.status === 'checking');
  await killAt('check');

  const round = await reviewed(ROUND, 1);
  const tax = await reviewed(TAX, 2);
  const name = await reviewed(NAME, 1);
  assert.deepEqual([round, tax, name].map(passes), [[true], [false, true], [true]]);
  assert.deepEqual([round.witness, round.checks[0]?.witness?.cause], ['proven', 'assertion']);
  assert.match(tax.checks[0]?.output ?? '', /with the key •••[^]*102 == 120/);
  assert.ok(!JSON.stringify(await runs()).includes(SHOP_KEY));
  assert.deepEqual([subjects(), ticked()], [['Begin'], []]);
  await crash?.(() => {});

  holdAt('moved');
  await owner.land(round);
  await killAt('moved');
  await landed(ROUND);
  assert.deepEqual([subjects(), ticked()], [['Begin', ROUND], [ROUND]]);

  holdAt('check', 'tidied');
  await owner.land(tax);
  await killAt('check');
  await killAt('tidied');
  assert.deepEqual(
    (await landed(TAX)).checks.map(({ merged }) => !!merged),
    [false, false, true],
  );

  holdAt('witness', 'moving');
  await owner.sendBack(name);
  await killAt('witness');
  const resolved = await reviewed(NAME, 2);
  assert.deepEqual([passes(resolved), resolved.witness], [[true, true], 'proven']);
  await owner.land(resolved);
  if (crash) {
    // The git of the Cosmos that was killed goes on beside that of the next.
    await until('the move', () => stages.waitingAt('moving').length === 1);
    await crash(() => {});
    await until('the second move', () => stages.waitingAt('moving').length === 2);
    stages.release('moving');
  }
  await landed(NAME);
  assert.deepEqual(subjects(), ['Begin', ROUND, TAX, NAME]);
  assert.deepEqual(ticked(), [ROUND, TAX, NAME]);
  assert.equal(readFileSync(`${shop.dir}/cart.js`, 'utf8'), RESOLVED_CART);

  holdAt('moved');
  await owner.revert(await landed(TAX));
  await killAt('moved');
  await job(TAX, 'reverted', (run) => run.job?.state === 'reverted');
  assert.deepEqual(subjects().slice(4), [`Revert "${TAX}"`]);
  assert.deepEqual(ticked(), [ROUND, NAME]);

  await until('the work trees to go', () => !shop.git('worktree', 'list').includes('\n'));
  assert.equal(shop.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main');
  assert.equal(shop.git('status', '--porcelain', '--ignored'), '!! .env');
}
