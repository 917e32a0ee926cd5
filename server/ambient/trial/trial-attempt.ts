import { existsSync } from 'node:fs';
import { mkdir, realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import { redactData } from '@/lib/base/secrets/mask';
import { textOfError } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { attemptReportSchema, type AttemptReport, type TrialAttempt } from '@/lib/contract/trial';
import type { ActionOf } from '@/lib/contract/write';
import { EngineClient } from '@/lib/mcp/engine-client';
import type { AgentProgram, Ending, Opening } from '@/server/agents/agent-program';
import { mustDeliver } from '../deliver';
import type { Work } from '../lane';
import { filesToCopy, maskFor } from '../project/copied-files';
import { SetupFailed } from '../project/prepared-tree';
import { runCommand } from '../project/run-command';
import { copyBrain } from './brain-copy';
import { TrialRepository } from './trial-repository';
import { workUnattended } from './unattended';

/** What a server lends to its trials. */
export interface TrialSurroundings {
  programs: AgentProgram[];
  /** Private to this copy of the brain. It is empty between attempts. */
  folder: string;
  brainFolder: string;
  /** Serves a copy of the brain to a worker, with a `home` of its own. */
  serveCopy(folder: string, home: string): Opening['brain'] & { close(): Promise<void> };
  timeoutSeconds: number;
}

const blank = (state: AttemptReport['state']) => attemptReportSchema.parse({ state });

/** Nothing of the work can be judged if the worker's program broke down before it did any. */
function isOutsideCause(ending: Ending | undefined, { changes, parts }: AttemptReport): boolean {
  if (ending?.kind !== 'failed') return false;
  return !!ending.outOfBudget || (!changes?.fileCount && parts.every(({ tool }) => !tool));
}

/** One case on one side: the work, in a repository and a brain of its own, and then the check. */
async function makeAttempt(
  attempt: TrialAttempt,
  around: TrialSurroundings,
  engine: EngineClient,
  abort: AbortSignal,
) {
  const { trial, number, work, base, landed } = attempt;
  function send(report: AttemptReport, more?: Pick<ActionOf<'trial.report'>, 'begins' | 'wait'>) {
    const told = { trial, number, report: redactData(report), ...more };
    return mustDeliver(engine, { type: 'trial.report', ...told }, abort);
  }
  const program = around.programs.find(({ name }) => name === attempt.worker);
  if (!work?.rules.check || !program)
    return send({ ...blank('void'), note: String(say('trials.case-gone')) });
  const { repository, rules } = work;
  await mkdir(around.folder, { recursive: true, mode: 0o700 });
  const root = await realpath(around.folder);
  const at = (name: string) => path.join(root, name);
  const own = new TrialRepository(at('project'), repository);
  let report = blank('working');
  try {
    const copied = await filesToCopy(repository, rules.copy);
    const mask = maskFor(repository, copied);
    const run = (kind: 'setup' | 'check', command: string) =>
      runCommand(kind, command, { folder: own.folder, mask, abort });

    if (attempt.worked && existsSync(own.folder)) report = attempt.worked;
    else {
      await rm(root, { recursive: true, force: true });
      await send(report, { begins: true });
      await own.make(base, copied, async () => {
        const setUp = rules.setup ? await run('setup', rules.setup) : undefined;
        if (setUp?.passed === false) throw new SetupFailed(setUp);
      });
      await copyBrain(around.brainFolder, at('brain'), work.files);
      await mkdir(at('setup'));
      const brain = around.serveCopy(at('brain'), at('home'));
      const keptFrom = [await realpath(around.brainFolder), repository];
      const place = {
        folder: own.folder,
        setupFolder: at('setup'),
        keptFolder: at('kept'),
        brain,
        keptFrom,
      };
      let sending: Promise<unknown> = Promise.resolve();
      const onCost = (costUsd: number) => {
        report = { ...report, costUsd };
        sending = sending.then(() => send(report)).catch(() => {});
      };
      const limits = { seconds: around.timeoutSeconds, abort, mask, onCost };
      const { ending, report: done } = await workUnattended(program, work, place, limits).finally(
        () => brain.close(),
      );
      await sending;
      report = {
        ...report,
        ...done,
        note: ending?.kind === 'failed' ? mask(String(ending.cause)) : undefined,
      };
      if (ending?.kind === 'waits') return await send(report, { wait: { until: ending.until } });
      const changes = await own.changes(copied);
      const files = changes?.files.map((file) => ({ ...file, patch: mask(file.patch) })) ?? [];
      report = { ...report, state: 'worked', changes: changes && { ...changes, files } };
      if (isOutsideCause(ending, report)) return await send({ ...report, state: 'void' });
      await send(report);
    }
    await own.layTests(base, landed);
    await send({ ...report, state: 'judged', check: await run('check', work.rules.check) });
  } catch (error) {
    abort.throwIfAborted();
    await send({
      ...report,
      state: 'void',
      note: String(textOfError(error)).slice(-2000).toWellFormed(),
    });
  }
}

/**
 * The attempt that `brain://trial-agenda` names. Its folder goes only once there is none, so that
 * work which was paid for is judged after the next start.
 */
export function trialWork(
  attempt: TrialAttempt | null,
  around: TrialSurroundings,
  engine: EngineClient,
) {
  const listed = new Map<string, Work>();
  if (attempt)
    listed.set(`${attempt.trial}:${attempt.number}`, (abort) =>
      makeAttempt(attempt, around, engine, abort),
    );
  else if (existsSync(around.folder))
    listed.set('tidy', () => rm(around.folder, { recursive: true, force: true, maxRetries: 3 }));
  return listed;
}
