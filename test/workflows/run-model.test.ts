import fc from 'fast-check';
import { expect, it } from 'vitest';
import { transitions } from '@/lib/brain/runs/transitions';
import { chain, openWorkflow } from '../workflow';

const workflows = [
  chain(
    { retries: 1, timeout: 40 },
    { on_verdict: { GO: 3, REDO: 1 }, review: true },
    { type: 'deploy' },
    {},
  ),
  'concurrency: 3\nfor_each:\n  items: [a, b, c, d, e]\n  spawn: debug\n  retries: 1\non_escalate: { wait: 90s }\n',
];
const payloads = [
  ['RETURN', { result: { verdict: 'GO' } }],
  ['RETURN', { result: { verdict: 'GO' } }],
  ['RETURN', { result: { verdict: 'REDO' } }],
  ['RETURN', { result: { status: 'fail' } }],
  ['ERROR', { context: 'x' }],
  ['ESCALATE', { options: ['x'] }],
  ['CHECKPOINT', { context: 'x' }],
];
const moves = [
  'claim',
  'claim',
  'claim',
  'signal',
  'signal',
  'signal',
  'late',
  'answer',
  'answer',
  'wait',
  'restart',
  'run.pause',
  'run.resume',
  'run.resume',
  'run.retry',
];

/** Replays the log by the table alone, apart from the engine's own fold. */
function checkLog(text, deployStep) {
  const steps = [];
  let token = 0;
  let authorised = false;
  for (const event of text.trim().split('\n').map(JSON.parse)) {
    if (event.to) expect(transitions.step[steps[event.step] ?? 'pending']).toContain(event.to);
    if (event.to) steps[event.step] = event.to;
    const issued = event.ask?.token ?? (event.type === 'spawn' ? event.lease.token : undefined);
    if (issued) expect(issued).toBeGreaterThan(token);
    token = issued ?? token;
    if (event.step !== deployStep) continue;
    if (event.type === 'decision') authorised = event.payload?.decision !== 'reject';
    if (event.type !== 'spawn') continue;
    expect(authorised).toBe(true);
    authorised = false;
  }
}

const scripts = fc.sample(
  fc.array(fc.tuple(fc.constantFrom(...moves), fc.nat(999)), { minLength: 90, maxLength: 90 }),
  { seed: 5, numRuns: 6 },
);

it.each(scripts.map((script, index) => [index, script]))(
  'random script %i never reaches an illegal state',
  async (index, script) => {
    const isChain = index % 2 === 0;
    const flow = await openWorkflow(workflows[index % 2]);
    await flow.start();
    const tasks = [];
    for (const [move, dice] of script) {
      const before = await flow.run();
      if (before.status === 'succeeded' || (before.status === 'failed' && dice % 2)) {
        await flow.start();
        continue;
      }
      const question = before.interactions[0];
      let result;
      if (move === 'claim') tasks.push(...[await flow.claim({ leaseSeconds: 30 })].filter(Boolean));
      else if (move === 'wait') flow.pass(dice % 60);
      else if (move === 'restart') {
        await flow.restart();
        expect(await flow.run()).toEqual(before);
      } else if (move === 'answer') {
        result =
          question &&
          (await flow.answer(['approve', 'approve', 'approve', 'modify', 'reject'][dice % 5], {
            to: question,
            note: 'x',
          }));
      } else if (move.startsWith('run.'))
        result = await flow.owner.act({ type: move, run: flow.id, step: dice % 4 });
      else if (tasks.length > 0)
        result = await flow.signal(
          tasks.at(move === 'late' ? dice % tasks.length : -1),
          ...payloads[dice % 7],
        );
      expect([undefined, 'invalid', 'stale_token']).toContain(result?.code);

      const { status, steps, interactions, diagnostics } = await flow.run();
      const having = (...statuses) => steps.filter((step) => statuses.includes(step.status));
      const asking = having('gated', 'escalated', 'review');
      const open = asking.length + having('ready', 'running').length;
      expect(diagnostics).toEqual([]);
      expect(
        interactions
          .filter((each) => each.open)
          .map(({ step }) => step)
          .sort(),
      ).toEqual(asking.map((step) => step.index));
      expect(open).toBeLessThanOrEqual(
        ['succeeded', 'failed'].includes(status) ? 0 : isChain ? 1 : 3,
      );
      if (status === 'running' || status === 'waiting') expect(open).toBeGreaterThan(0);
      if (status === 'succeeded') expect(having('pending')).toEqual([]);
      checkLog(flow.text(`ambient/runs/${flow.id}.jsonl`), isChain ? 2 : -1);
    }
    expect(tasks.length).toBeGreaterThan(1);
  },
);
