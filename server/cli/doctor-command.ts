import path from 'node:path';
import type { Health } from '@/lib/contract/views/health';
import { EngineClient } from '@/lib/mcp/engine-client';
import { readHealth } from '@/lib/mcp/read-health';
import { openEngine } from '@/server/engine/engine';
import { connectTo } from './connect-to';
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
  const owner = new EngineClient(() => connectTo(engine, { kind: 'owner' }));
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
