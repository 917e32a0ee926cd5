import { redact } from '@/lib/base/secrets/mask';
import { MAX_LISTED, type CommittedWork } from '@/lib/contract/work';
import type { EngineClient } from '@/lib/mcp/engine-client';

/** Has the engine store a commit's diff. If it refuses, the page still reads the branch itself. */
export async function recordCommit(
  engine: EngineClient,
  attempt: { run: string; token?: number },
  { commit, leftOut, otherBranches }: CommittedWork,
): Promise<void> {
  const work = {
    commit,
    leftOut: leftOut.slice(0, MAX_LISTED).map((file) => ({ ...file, path: redact(file.path) })),
    otherBranches: otherBranches.map(redact),
  };
  await engine.write({ action: { type: 'run.commit', ...attempt, work } });
}
