import { taskSchema } from '@/lib/contract/packet';
import type { Action } from '@/lib/contract/write';
import { connectMcp } from '@/test/cli';
import { alternate, median, ratioRow, spread, timed, type Row } from '../measure';
import { serveBrain, SHELL_VIEWS } from './served';

const MEASURED_STEPS = 60;

/** A run of `steps` items, with the board open, taken by an MCP client up to its last few. */
async function nearItsEnd(steps: number) {
  const served = await serveBrain(100);
  const client = await connectMcp(served.mcp);
  async function act(action: Action) {
    const { structuredContent, isError } = await client.callTool({
      name: 'brain_write',
      arguments: { action },
    });
    if (isError) throw new Error(JSON.stringify(structuredContent));
    return structuredContent as { task?: unknown };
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
  await act({ type: 'run.start', workflow: 'long' });
  for (let done = 0; done < steps - MEASURED_STEPS - 1; done++) await step();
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
