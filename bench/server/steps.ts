import { appendFileSync } from 'node:fs';
import { taskSchema } from '@/lib/contract/packet';
import type { Action } from '@/lib/contract/write';
import { connectMcp } from '@/test/cli';
import { alternate, median, ratioRow, spread, timed, type Row } from '../measure';
import { serveBrain, SHELL_VIEWS } from './served';

const MEASURED_STEPS = 60;

const WARM_UP = 30;

/** The log of a run's first steps, as the engine writes it, after the two lines of its start. */
function finishedSteps(count: number): string {
  const at = Date.now();
  const events = Array.from({ length: count }, (_, step) => {
    const lease = {
      token: step + 1,
      agent: 'agent-1',
      holder: 'agent:agent',
      seconds: 600,
      until: at,
    };
    return [
      { type: 'spawn', step, to: 'running', lease },
      { type: 'return', step, result: { status: 'ok' }, payload: { result: {} } },
      { type: 'status', step, to: 'succeeded' },
      { type: 'status', step: step + 1, to: 'ready', fresh: true },
    ];
  });
  return events
    .flat()
    .map((event, index) => `${JSON.stringify({ seq: index + 3, at, text: 'Done.', ...event })}\n`)
    .join('');
}

/** A run of `steps` items that has only its last few to go, with the board open. */
async function nearItsEnd(steps: number) {
  const served = await serveBrain(100);
  const client = await connectMcp(served.mcp);
  async function act(action: Action) {
    const { structuredContent, isError } = await client.callTool({
      name: 'brain_write',
      arguments: { action },
    });
    if (isError) throw new Error(JSON.stringify(structuredContent));
    return structuredContent as { task?: unknown; run?: string };
  }
  async function step(): Promise<void> {
    const { id, token } = taskSchema.parse((await act({ type: 'task.claim' })).task);
    await act({ type: 'task.signal', task: id, token, signal: 'RETURN', payload: { result: {} } });
  }
  const items = Array.from({ length: steps }, (_, index) => `i${index}`).join(', ');
  await served.write({
    path: 'workflows/long.yml',
    content: `for_each:\n  items: [${items}]\n  spawn: agent-1\n`,
  });
  const { run } = await act({ type: 'run.start', workflow: 'long' });
  const done = steps - MEASURED_STEPS - WARM_UP - 1;
  appendFileSync(`${served.dir}/ambient/runs/${run}.jsonl`, finishedSteps(done));
  for (let warm = 0; warm < WARM_UP; warm++) await step();
  const { contents } = await client.readResource({ uri: `brain://runs/${run}` });
  if (!JSON.stringify(contents).includes(`done\\":${done + WARM_UP},`))
    throw new Error('The run did not take up its log.');
  await served.follow([...SHELL_VIEWS, 'ambient', 'activity']);
  return { step, close: () => client.close().then(served.close) };
}

export default async function steps(): Promise<Row[]> {
  const runs = [await nearItsEnd(100), await nearItsEnd(10_000)];
  const [short = [], long = []] = await alternate(runs, MEASURED_STEPS, ({ step }) => timed(step));
  for (const { close } of runs) await close();
  const detail = `${spread(long)} against ${spread(short)}`;
  return [
    ratioRow(
      "A run's cost per step, at 10,000 steps against 100",
      median(long) / median(short),
      2,
      detail,
    ),
  ];
}
