import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentName } from '../brain';
import { alternate, median, spread, timed, type Row } from '../measure';
import { serveBrain, SHELL_VIEWS, type Served } from './served';

const WARM_UP = 3;
const CHANGES = 20;
const PAUSE_MS = 100;

async function timeEdits(servers: Served[], role: 'owner' | 'fork'): Promise<Row> {
  const pages = await Promise.all(
    servers.map(async ({ dir, links, follow }) => ({
      // This agent is in the project zone, so a fork sees it.
      file: `${dir}/agents/${agentName(1)}.md`,
      ...(await follow([...SHELL_VIEWS, 'graph', 'activity'], links[role])),
    })),
  );
  const times = await alternate(pages, WARM_UP + CHANGES, async ({ file, sees }, round) => {
    await sleep(PAUSE_MS);
    const marker = `${role}-${round}-end`;
    const text = readFileSync(file, 'utf8').replace(/description: .*/, `description: ${marker}`);
    const seen = sees(marker);
    return timed(() => (writeFileSync(file, text), seen));
  });
  for (const { socket } of pages) socket.terminate();
  const [small = [], large = []] = times.map((each) => each.slice(WARM_UP));
  return {
    measure: `An agent’s new description, until the ${role}’s socket has it, 10,000 against 100`,
    result: `${(median(large) / median(small)).toFixed(2)}× (${spread(large)} against ${spread(small)})`,
    target: '',
  };
}

/** The server's share of a change, which a browser's fixed costs would hide. */
export default async function patch(): Promise<Row[]> {
  const servers = [await serveBrain(100), await serveBrain(10_000)];
  try {
    return [await timeEdits(servers, 'owner'), await timeEdits(servers, 'fork')];
  } finally {
    for (const server of servers) await server.close();
  }
}
