import { join } from 'node:path';
import { readTools } from '@/lib/api/features';
import type { Overview } from '@/lib/contract/views/overview';
import { connectMcp, makeScratch } from '@/test/cli';
import { agentName } from '../brain';
import { wordAt } from '../linked-notes';
import { generateLivedIn, SMALL, TENFOLD } from '../lived-in';
import { alternate, median, timed, type Row } from '../measure';
import { serveFolder } from './served';

const CALLS = 15;

type Arguments = (round: number) => Record<string, unknown>;

const ARGUMENTS: Record<string, Arguments[]> = {
  brain_agents: [() => ({}), (round) => ({ name: agentName(round % 10) })],
  brain_search: [(round) => ({ query: `${wordAt(round * 3)} ${wordAt(round * 40)}` })],
  brain_write: [(round) => ({ path: `wiki/saved-${round}.md`, content: 'Saved.\n' })],
};

/** Each tool over MCP, on a brain of ten times the usual size against a small one. */
export default async function measureTools(): Promise<Row[]> {
  const scratch = makeScratch();
  const servers = [];
  const rows: Row[] = [];
  try {
    for (const scale of [SMALL, TENFOLD]) {
      const dir = join(scratch.dir, `brain-${scale}`);
      generateLivedIn(dir, scale);
      const server = await serveFolder(dir, `${dir}-home`);
      servers.push(server);
      await server.read<Overview>('overview', ({ indexing }) => !indexing);
    }
    const clients = await Promise.all(servers.map(({ mcp }) => connectMcp(mcp)));
    for (const name of [...readTools.keys(), 'brain_write'])
      for (const argumentsOf of ARGUMENTS[name] ?? [() => ({})]) {
        const times = await alternate(clients, CALLS, async (client, round) => {
          // Nothing is timed from a cache that a session's own writes would have emptied.
          const write = { path: 'wiki/notes.md', content: `# Notes\n\n${performance.now()}\n` };
          await client.callTool({ name: 'brain_write', arguments: write });
          return timed(async () => {
            const answer = await client.callTool({ name, arguments: argumentsOf(round) });
            if (answer.isError) throw new Error(JSON.stringify(answer.content));
          });
        });
        const [small = NaN, large = NaN] = times.map(median);
        const [firstSmall, firstLarge] = times.map(([first]) => first?.toFixed(0));
        rows.push({
          measure: `\`${name}(${Object.keys(argumentsOf(0)).join(', ')})\`, tenfold against small`,
          result: `${(large / small).toFixed(2)}× (${large.toFixed(0)} against ${small.toFixed(0)} ms; the first call ${firstLarge} against ${firstSmall} ms)`,
          target: '',
        });
      }
    await Promise.all(clients.map((client) => client.close()));
    return rows;
  } finally {
    for (const server of servers) await server.close();
    scratch.remove();
  }
}
