import { appendFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { openBrain, realBrain, startEngine } from '../brain';
import { chain, openWorkflow } from '../workflow';

const fanOut = (count, extra = '') =>
  `workflow: flow\nfor_each:\n  items: [${Array.from({ length: count }, (_, n) => `i${n}`)}]\n  spawn: debug\n  scope: { zone: project, files: ["wiki/{{item}}.md"] }\n  on_return:\n    success: → next_item\n    fail: → next_item\n    error: → ESCALATE pilot\non_complete: "{{success_count}} of {{total}} done"\n${extra}`;

describe('fencing', () => {
  it('ignores and records a worker that returns after its task was reassigned', async () => {
    const flow = await openWorkflow(chain({}));
    await flow.start();
    const first = await flow.claim({ leaseSeconds: 10 });
    flow.pass(11);
    const second = await flow.claim();
    expect(second.token).toBeGreaterThan(first.token);
    expect(await flow.signal(first, 'RETURN', { result: {} })).toMatchObject({
      code: 'stale_token',
    });
    expect(await flow.run()).toMatchObject({ status: 'running', steps: [{ status: 'running' }] });
    expect((await flow.run()).memory[0].type).toBe('stale_token');
    await flow.signal(second, 'RETURN', { result: {} });
    expect(parse(flow.text(`ambient/runs/${flow.id}.yml`)).run).toMatchObject({
      outcome: 'success',
      steps: [{ agent: 'debug', signal_in: 'RETURN' }],
    });
  });

  it('refuses an answer to a gate that was restarted', async () => {
    const flow = await openWorkflow(chain({ gate: 'human' }));
    const run = await flow.start();
    const old = await flow.question();
    await flow.owner.act({ type: 'run.retry', run, step: 0 });
    expect(await flow.answer('approve', { to: old })).toMatchObject({ code: 'stale_token' });
    expect(await flow.claim()).toBeNull();
    expect(await flow.answer('approve')).toMatchObject({ ok: true });
  });

  it('gives no task out twice to twenty workers on two engines', async () => {
    const flow = await openWorkflow(fanOut(12, 'concurrency: 20'));
    await flow.start();
    const engines = [flow, await startEngine(flow, { now: () => flow.clock.now })];
    const workers = await Promise.all(
      Array.from({ length: 20 }, (_, n) => engines[n % 2].as(`agent:w${n}`)),
    );
    const tasks = (
      await Promise.all(workers.map((worker) => worker.act({ type: 'task.claim' })))
    ).flatMap(({ task }) => task ?? []);
    expect(tasks).toHaveLength(12);
    expect([
      new Set(tasks.map(({ id }) => id)).size,
      new Set(tasks.map(({ token }) => token)).size,
    ]).toEqual([12, 12]);
  });
});

describe('the state machine', () => {
  it('refuses to skip a step', async () => {
    const flow = await openWorkflow(chain({}, {}));
    const run = await flow.start();
    const { token } = await flow.claim();
    expect(await flow.claim()).toBeNull();
    expect(await flow.signal({ id: `${run}:t2`, token }, 'RETURN', { result: {} })).toMatchObject({
      code: 'invalid',
    });
    expect(await flow.owner.act({ type: 'run.retry', run, step: 1 })).toMatchObject({
      code: 'invalid',
    });
    expect(await flow.statuses()).toEqual(['running', 'pending']);
  });

  it('follows verdicts back and forward, and stops at "never"', async () => {
    const flow = await openWorkflow(
      chain({}, { on_verdict: { GO: 4, REDO: 1 } }, {}, { gate: 'never' }, {}),
    );
    await flow.start();
    for (const result of [{}, { verdict: 'redo' }, {}, { verdict: 'GO' }, {}])
      expect(await flow.finish(result)).toMatchObject({ ok: true });
    expect(await flow.statuses()).toEqual([
      'succeeded',
      'succeeded',
      'skipped',
      'succeeded',
      'skipped',
    ]);
    expect((await flow.run()).status).toBe('succeeded');
  });

  it('holds a gate of no failures, retries, and can be retried by hand', async () => {
    const flow = await openWorkflow(chain({ gate: '0-failures', retries: 1 }));
    const run = await flow.start();
    await flow.finish({ tests: { failed: 2 } });
    await flow.finish({});
    expect(await flow.run()).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('tests.failed'),
    });
    await flow.owner.act({ type: 'run.retry', run, step: 0 });
    await flow.finish({ tests: { failed: 0 } });
    expect((await flow.run()).status).toBe('succeeded');
  });

  it('fans out one item at a time, by its outcomes', async () => {
    const flow = await openWorkflow(fanOut(3));
    await flow.start();
    await flow.finish({ status: 'fail' });
    const task = await flow.claim();
    expect([task.packet.scope.files, await flow.claim()]).toEqual([['wiki/i1.md'], null]);
    await flow.signal(task, 'ERROR', { context: 'Broke' });
    await flow.answer('modify', { note: 'Once more' });
    await flow.finish();
    await flow.finish();
    expect(await flow.run()).toMatchObject({ status: 'succeeded', reason: '2 of 3 done' });
  });

  it('goes on after a torn last line', async () => {
    const flow = await openWorkflow(chain({}, {}));
    await flow.start();
    await flow.finish();
    appendFileSync(flow.at(`ambient/runs/${flow.id}.jsonl`), '{"seq":99,"ty');
    await flow.restart();
    await flow.finish();
    expect(await flow.run()).toMatchObject({
      status: 'succeeded',
      steps: [{ attempts: 1 }, { attempts: 1 }],
    });
  });
});

describe('packets', () => {
  it.each([
    ['the tier', { agents: ['ship'] }, {}, 'free tier does not unlock ship'],
    [
      'the routing table',
      {},
      { 'profil/routing.yml': 'routes: [{ from: orchestrator, to: debug, enabled: false }]' },
      'turned off',
    ],
    ['the roster', { agents: ['nobody'] }, {}, 'not an agent'],
  ])('wait, and say why, when %s forbids them', async (_name, step, files, why) => {
    const flow = await openWorkflow(chain(step), files);
    await flow.start(flow.fork);
    expect(await flow.claim()).toBeNull();
    expect(await flow.run()).toMatchObject({
      status: 'waiting',
      reason: expect.stringContaining(why),
    });
  });

  it("are held to their payload rule, the sender's signals and the matrix", async () => {
    const flow = await openWorkflow(chain({}));
    await flow.start();
    const task = await flow.claim();
    expect(await flow.signal(task, 'RETURN', { result: {}, context: 'x' })).toMatchObject({
      code: 'invalid',
    });
    expect(await flow.signal(task, 'ESCALATE', { context: 'x' })).toMatchObject({
      code: 'invalid',
    });
    expect(
      (await flow.signal(task, 'HANDOFF', { context: 'x', decision: 'y' }, { to: 'ship' })).message,
    ).toContain('access matrix');
  });

  it("hold another task's memory only after a HANDOFF", async () => {
    const flow = await openWorkflow(chain({}, { agents: ['review'] }, { agents: ['ship'] }));
    const run = await flow.start();
    const first = await flow.claim();
    await flow.signal(first, 'HANDOFF', { context: 'zzfirst', decision: 'Pass it on' });
    await flow.signal(first, 'RETURN', { result: {} });
    const second = await flow.claim();
    await flow.signal(second, 'RETURN', { result: {} });
    expect(JSON.stringify(second)).toContain('zzfirst');
    expect(
      JSON.stringify([
        await flow.claim(),
        await (await flow.as('agent:other')).read(`runs/${run}`),
      ]),
    ).not.toContain('zzfirst');
  });

  it("keep the cause of another worker's failure from an agent", async () => {
    const flow = await openWorkflow(chain({}));
    const run = await flow.start();
    await flow.signal(await flow.claim(), 'ERROR', { context: 'zzcause' });
    const other = await flow.as('agent:other');
    expect(
      JSON.stringify(
        await Promise.all([`runs/${run}`, 'ambient', 'notifications'].map(other.read)),
      ),
    ).not.toContain('zzcause');
    expect((await flow.agent.read(`runs/${run}`)).reason).toContain('zzcause');
  });

  it('fit the window, keep decisions, and store large payloads beside the log', async () => {
    const flow = await openWorkflow(chain({}), {
      'profil/session-footprint.md': '---\ncontext_window: 20000\n---\n',
    });
    await flow.start();
    await flow.signal(await flow.claim(), 'ESCALATE', { options: ['a', 'b'] });
    await flow.answer('approve', { answers: { choice: 'b' } });
    const task = await flow.claim({ leaseSeconds: 5 });
    for (let n = 0; n < 12; n++)
      await flow.signal(task, 'CHECKPOINT', {
        context: { summary: `Part ${n}`, notes: `note ${n} `.repeat(1300) },
      });
    flow.pass(6);
    const { memory, digest } = (await flow.claim()).packet.payload.context;
    expect(memory.find(({ type }) => type === 'decision').payload.answers).toEqual({ choice: 'b' });
    expect(memory.slice(-3).map(({ text }) => text)).toEqual([
      'Part 10',
      'Part 11',
      'The lease of debug expired.',
    ]);
    expect(digest).toContain('checkpoint');
    const { window } = (await flow.run()).memory[0];
    expect([window.budget, window.tokens <= window.budget, window.condensed > 0]).toEqual([
      14_000,
      true,
      true,
    ]);
    expect(flow.text(`ambient/runs/${flow.id}.jsonl`)).not.toContain('note 3 note');
  });
});

describe('people', () => {
  it('are always asked before an external step, each time, and no agent answers for them', async () => {
    const flow = await openWorkflow(chain({ type: 'deploy', external: false }));
    await flow.start();
    expect(await flow.claim()).toBeNull();
    for (const session of [flow.agent, flow.fork])
      expect(await flow.answer('approve', {}, session)).toMatchObject({ code: 'forbidden' });
    await flow.answer('approve');
    await flow.claim({ leaseSeconds: 1 });
    flow.pass(2);
    expect([await flow.claim(), await flow.statuses()]).toEqual([null, ['gated']]);
  });

  it('are asked up an escalation chain until it runs out, across a restart', async () => {
    const level = (user) =>
      `    - approvers: [{ type: user, user_id: ${user} }]\n      timeout_seconds: 60\n`;
    const flow = await openWorkflow(chain({ type: 'code' }), {
      'ambient/authorization-policy.yml':
        'rules:\n  - operation_pattern: "flow:*"\n    approver: { type: escalation_chain, chain_id: c }\n    timeout_action: ESCALATE\n',
      'ambient/escalation-chains.yml': `- chain_id: c\n  levels:\n${level('sam')}${level('owner')}  acknowledge_resets_timer: true\n`,
    });
    await flow.start(flow.fork);
    const after = async (seconds) => {
      flow.pass(seconds);
      await flow.restart();
      await flow.agent.act({ type: 'ambient.tick' });
      return flow.question();
    };
    const { id, token } = await after(50);
    await flow.fork.act({ type: 'interaction.acknowledge', id, token });
    expect(await after(50)).toMatchObject({ status: 'ACKNOWLEDGED', approvers: ['sam'] });
    expect(await after(11)).toMatchObject({ status: 'ESCALATED', approvers: ['owner'] });
    expect(await flow.answer('approve', {}, flow.fork)).toMatchObject({ code: 'forbidden' });
    expect(await after(60)).toMatchObject({ status: 'EXPIRED' });
    expect((await flow.run()).status).toBe('failed');
  });

  it('review with feedback, which escalates after three rounds', async () => {
    const flow = await openWorkflow(chain({ review: true }));
    await flow.start();
    for (const round of [1, 2, 3]) {
      await flow.finish({ draft: round });
      expect(await flow.question()).toMatchObject({
        kind: 'review',
        round,
        status: 'PENDING',
        deliverable: { result: { draft: round } },
      });
      await flow.answer('modify', { feedback: [{ severity: 'required', comment: 'Shorter' }] });
    }
    await flow.finish();
    expect((await flow.question()).status).toBe('ESCALATED');
    expect(await flow.answer('modify', { note: 'Again' })).toMatchObject({ code: 'invalid' });
    await flow.answer('approve');
    expect((await flow.run()).status).toBe('succeeded');
  });

  it('answer structured questions, and guide a task under way', async () => {
    const flow = await openWorkflow(chain({}));
    const run = await flow.start();
    await flow.signal(await flow.claim(), 'BLOCKED_ON', {
      context: { questions: [{ id: 'db', text: 'Which database?' }] },
    });
    expect((await flow.answer('approve')).message).toContain('"db"');
    await flow.answer('approve', { answers: { db: 'SQLite' } });
    const task = await flow.claim();
    await flow.owner.act({ type: 'run.intervene', run, note: 'Keep it small' });
    expect((await flow.signal(task, 'CHECKPOINT', { context: 'Half way' })).guidance).toEqual([
      'Keep it small',
    ]);
  });
});

describe('the board', () => {
  it.each([
    ['chain:\n  - step: 1\n    gate: maybe\n', 3, 'gate'],
    ['chain:\n  - step: 1\n    on_verdict: { GO: 7 }\n', 3, 'does not exist'],
    ['chain:\n  - step: 1\n    agents: [debug]\n    gate human\n', 4, 'neither a key'],
    ['schedule: often\nchain:\n  - step: 1\n', 1, 'cron'],
    [fanOut(10_001), 3, '10,000'],
  ])(
    'lists invalid workflow %# with its line and cause, and does not run it',
    async (text, line, cause) => {
      const flow = await openWorkflow(text);
      expect((await flow.owner.read('ambient')).workflows).toMatchObject([
        { status: 'invalid', diagnostics: [{ line, message: expect.stringContaining(cause) }] },
      ]);
      expect(await flow.start()).toBeUndefined();
    },
  );

  it("shows another program's record", async () => {
    const record =
      'run:\n  workflow: flow\n  started_at: 2026-03-01T10:00\n  steps:\n    - { item: a, agent: debug, result: success, duration_ms: 5 }\n  outcome: success\n';
    const { owner } = await openBrain({ 'ambient/runs/old.yml': record });
    expect(await owner.read('runs/old')).toMatchObject({
      status: 'succeeded',
      steps: [{ id: 'a', status: 'succeeded' }],
    });
  });

  it("folds a hidden agent's step for a fork", async () => {
    const flow = await openWorkflow(chain({ agents: ['diary'], story_angle: 'zzprivate' }));
    const run = await flow.start();
    await flow.signal(await flow.claim(), 'ESCALATE', { options: ['zzprivate'] });
    const seen = async () =>
      JSON.stringify(await Promise.all(['ambient', `runs/${run}`, 'activity'].map(flow.fork.read)));
    expect(await seen()).not.toMatch(/diary|zzprivate/);
    await flow.answer('reject', { note: 'zzprivate' });
    expect(await seen()).not.toMatch(/diary|zzprivate/);
  });

  it.runIf(realBrain)("shows the real brain's draft, which does not run", async () => {
    const { owner } = await openBrain({}, { from: realBrain });
    expect((await owner.read('ambient')).workflows).toMatchObject([
      { id: 'brain-engine', status: 'draft', stepCount: 4 },
    ]);
    expect((await owner.act({ type: 'run.start', workflow: 'brain-engine' })).message).toContain(
      'draft',
    );
  });
});
