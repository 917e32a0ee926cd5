import path from 'node:path';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Health } from '@/lib/contract/views/health';
import { EngineClient } from '@/lib/mcp/engine-client';
import { readHealth } from '@/lib/mcp/read-health';
import { openEngine } from '@/server/engine/engine';
import { doctorReport } from './doctor-report';
import { homePath } from './locations';

const exitCodes: Record<Health['status'], number> = {
  healthy: 0,
  warnings: 0,
  failures: 1,
  halted: 2,
};

export async function doctor(folder: string, { json }: { json?: boolean }) {
  const dir = path.resolve(folder);
  const engine = await openEngine({ dir, home: homePath(), example: false });
  const owner = new EngineClient(async () => {
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
    await engine.attach({ kind: 'owner' }, serverEnd);
    return clientEnd;
  });
  try {
    await engine.rescan();
    const health = await readHealth(owner);
    const acceptedFindings =
      health.accepted.length > 0 ? (await readHealth(owner, { accepted: 1 })).findings : [];
    console.log(
      json
        ? JSON.stringify({ ...health, acceptedFindings })
        : doctorReport(dir, health, acceptedFindings),
    );
    process.exitCode = exitCodes[health.status];
  } finally {
    await owner.close();
    await engine.close();
  }
}
