// Run as a program: prints the milliseconds that one side of the cold-index measure takes.
import { readdirSync, readFileSync } from 'node:fs';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { parse } from 'yaml';
import { EngineClient } from '@/lib/mcp/engine-client';
import { openEngine } from '@/server/engine/engine';
import { timed } from '../measure';

const [side, dir = ''] = process.argv.slice(2);

function plainLoop(): void {
  for (const path of readdirSync(dir, { recursive: true, encoding: 'utf8' })) {
    if (!/\.(md|yml|jsonl)$/.test(path)) continue;
    const text = readFileSync(`${dir}/${path}`, 'utf8');
    if (path.endsWith('.yml')) parse(text);
    else if (text.startsWith('---')) parse(text.slice(4, text.indexOf('\n---')));
  }
}

/** The index is lazy, so it counts as built once views that need every file have answered. */
async function engine(): Promise<void> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await openEngine({ dir, home: `${dir}-home` })).attach({ kind: 'owner' }, far);
  const client = new EngineClient(async () => near);
  for (const view of ['overview', 'graph', 'state']) await client.readText(`brain://${view}`);
}

console.log(await timed(side === 'engine' ? engine : plainLoop));
process.exit(0);
