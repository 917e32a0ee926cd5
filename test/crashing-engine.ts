// Run as a program: makes one write as the owner, and is killed after the given step of it.
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { EngineClient } from '@/lib/mcp/engine-client';
import { openEngine } from '@/server/engine/engine';

const [dir, fatalStep, request] = process.argv.slice(2);
let steps = 0;
const afterWriteStep = () =>
  void (++steps === Number(fatalStep) && process.kill(process.pid, 'SIGKILL'));
const engine = await openEngine({ dir, home: `${dir}/../home`, afterWriteStep });
const [near, far] = InMemoryTransport.createLinkedPair();
await engine.attach({ kind: 'owner' }, far);
const result = await new EngineClient(async () => near).write(JSON.parse(request));
process.exit(result.ok ? 0 : 1);
