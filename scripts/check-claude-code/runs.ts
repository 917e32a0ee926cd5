import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { RunStatus } from '@/lib/contract/views/workflows';
import type { ActionOf } from '@/lib/contract/write';
import type { Move } from './model';
import { until, type Trial } from './trial';

type Answer = ActionOf<'interaction.answer'>;

export const bash = (command: string): Move => ({ tool: 'Bash', input: { command } });

export const returns = (result: object): Move => ({
  tool: 'StructuredOutput',
  input: { signal: 'RETURN', payload: { result } },
});

/** A workflow of one step that anyone may take. `step` and `top` are further keys. */
export function addWorkflow(trial: Trial, id: string, step: object = {}, top: object = {}) {
  mkdirSync(`${trial.brain}/workflows`, { recursive: true });
  const workflow = { ...top, chain: [{ step: 1, title: 'Mend the basket', ...step }] };
  writeFileSync(`${trial.brain}/workflows/${id}.yml`, JSON.stringify(workflow, null, 2));
}

/** Serves the brain, with the owner's ways to follow and answer a run. */
export async function serveRuns(trial: Trial, ...flags: string[]) {
  const served = await trial.serve(...flags);
  const { owner, act } = served;
  const read = (id: string) => owner.read('runs/{id}', { id });

  function look<T>(what: string, id: string, find: (run: Awaited<ReturnType<typeof read>>) => T) {
    return until(what, async () => {
      const run = await read(id);
      const found = find(run);
      if (trial.model.failure) throw trial.model.failure;
      assert.ok(found || !run.endedAt, `No ${what}: the run ${run.status}. ${run.reason}`);
      return found;
    });
  }
  const question = (run: string) =>
    look('question', run, ({ interactions }) => interactions.find(({ open }) => open));

  return {
    ...served,
    read,
    question,
    async start(workflow: string, project?: string) {
      const started = await owner.write({ action: { type: 'run.start', workflow, project } });
      assert.ok(started.ok, JSON.stringify(started));
      return String(started.run);
    },
    reaches: (run: string, status: RunStatus) =>
      look(status, run, (view) => (view.status === status ? view : undefined)),
    async answer(run: string, decision: Answer['decision'], note?: string) {
      const asked = await question(run);
      await act({ type: 'interaction.answer', id: asked.id, token: asked.token, decision, note });
      return asked;
    },
  };
}
