import { stringify } from 'yaml';
import { makeBrain, startEngine } from './brain';

export const chain = (...steps) =>
  stringify({
    chain: steps.map((step, index) => ({ step: index + 1, agents: ['debug'], ...step })),
  });

/** A small brain with the workflow `flow`, on a clock that the test moves. */
export async function openWorkflow(workflow, files = {}, options = {}) {
  const brain = makeBrain({ 'workflows/flow.yml': workflow, ...files });
  const clock = { now: Date.parse('2026-03-22T12:00:00Z') };
  const bench = {
    clock,
    async restart() {
      await bench.engine?.close();
      Object.assign(bench, await startEngine(brain, { ...options, now: () => clock.now }));
    },
    pass: (seconds) => void (clock.now += seconds * 1000),
    start: async (session = bench.owner) =>
      (bench.id = (await session.act({ type: 'run.start', workflow: 'flow' })).run),
    run: (query = '') => bench.owner.read(`runs/${bench.id}${query}`),
    statuses: async () => (await bench.run()).steps.map(({ status }) => status),
    claim: async (fields = {}) => (await bench.agent.act({ type: 'task.claim', ...fields })).task,
    signal: ({ id, token }, signal, payload, rest = {}) =>
      bench.agent.act({ type: 'task.signal', task: id, token, signal, payload, ...rest }),
    finish: async (result = {}) => bench.signal(await bench.claim(), 'RETURN', { result }),
    question: async () => (await bench.owner.read('ambient')).interactions[0],
    async answer(decision, rest = {}, session = bench.owner) {
      const { id, token } = rest.to ?? (await bench.question());
      return session.act({ type: 'interaction.answer', id, token, decision, ...rest });
    },
  };
  await bench.restart();
  return bench;
}
