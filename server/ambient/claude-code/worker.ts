import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Refusal } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import { termsSchema } from '@/lib/contract/worker';
import { protocolOf } from '../executor/executor';
import { Clock } from '../executor/clock';
import { runProcess } from '../executor/run-process';
import { escalated, failed, type Answer, type Assignment, type Worker } from '../worker';
import { openFolders } from './folders';
import { claudeEnvironment, commandFor, setupFlags } from './launch';
import { describeDenied, outcomeOf, SPENT_BUDGET, wordsOf } from './outcome';
import { PermissionDesk } from './permission-desk';
import { openPermissionHook } from './permission-hook';
import { MCP_SERVER, systemPrompt, taskPrompt } from './prompts';
import { Stream, type Init } from './stream';
import { reportAttempt, writeForTask } from './task-writes';

export interface ClaudeCodeOptions {
  brainDir: string;
  /** A folder outside the brain, for scratch folders and settings. */
  home: string;
  /** The brain's MCP endpoint with an agent's key. Asked for each task, since a key can be revoked. */
  mcp(): Promise<{ url: string; key: string }>;
}

function checkBrain({ mcp_servers: servers }: Init, { show }: Assignment) {
  const status = servers.find(({ name }) => name === MCP_SERVER)?.status;
  // In English: it is a line of the worker's own output.
  if (!status) show({ text: "Claude Code's settings leave out the brain's MCP server.\n" });
  else if (status !== 'connected' && status !== 'pending')
    throw new Refusal(
      'unavailable',
      `Claude Code could not use the brain's MCP server, whose status is "${status}".`,
    );
}

/** Work that was denied may be missing, whatever the model says, so a person has the last word. */
function afterDenial(answer: Answer, denied: string[]): Answer {
  const context = joined([describeDenied(denied), wordsOf(answer)], '\n');
  if (answer.signal === 'ERROR') return failed(context);
  if (answer.signal !== 'RETURN')
    return {
      ...answer,
      payload: { ...answer.payload, context: String(context) },
      texts: [context],
    };
  const options = [say('runner.go-without'), say('runner.ask-me-again')];
  return escalated(context, options);
}

/** The engine asks for more money when the task is next claimed. The runner ends this job. */
async function giveBack(assignment: Assignment): Promise<Answer> {
  await writeForTask(assignment, { type: 'task.release' });
  if (!assignment.abort.aborted) await once(assignment.abort, 'abort');
  return failed(say('runner.runs-budget-spent'));
}

async function work({ brainDir, home, mcp }: ClaudeCodeOptions, assignment: Assignment) {
  const { task, abort, show } = assignment;
  const clock = new Clock(assignment.timeoutSeconds);
  const desk = new PermissionDesk(assignment, clock);
  const folders = await openFolders(home, assignment);
  const hook = await openPermissionHook((...request) => desk.decide(...request));

  async function converse(setup: string[], anew: boolean) {
    const begin = { type: 'task.begin', conversation: randomUUID(), anew } as const;
    const terms = termsSchema.parse((await writeForTask(assignment, begin)).terms);
    const stream = new Stream(show, (init) => checkBrain(init, assignment));
    const ending = await runProcess(commandFor(terms, setup), {
      input: taskPrompt(assignment, terms.resumes),
      env: claudeEnvironment(brainDir, folders.cwd, task),
      cwd: folders.cwd,
      clock,
      abort,
      onStdout: (text) => stream.write(text),
    });
    stream.endLine();
    return { terms, stream, ending };
  }

  try {
    const setup = await setupFlags(folders.setup, {
      systemPrompt: systemPrompt(await protocolOf(assignment), assignment),
      settings: hook.settings,
      mcp: await mcp(),
    });
    const first = await converse(setup, false);
    // A conversation that is gone ends the process before it has begun anything.
    const isGone = first.terms.resumes && !first.stream.init && first.ending.fault;
    const { terms, stream, ending } = isGone ? await converse(setup, true) : first;
    return { stream, ending, denied: [...terms.denied, ...desk.denied, ...stream.denied] };
  } finally {
    hook.close();
    await desk.idle;
    clock.stop();
    await folders.close();
  }
}

/** The worker of `--executor claude-code`: Claude Code from PATH, headless. */
export function claudeCodeWorker(options: ClaudeCodeOptions): Worker {
  return async (assignment) => {
    const { stream, ending, denied } = await work(options, assignment);
    const runIsSpent = await reportAttempt(assignment, stream);
    if (runIsSpent && stream.result?.subtype === SPENT_BUDGET) return giveBack(assignment);
    const answer = outcomeOf(stream, ending);
    return denied.length > 0 ? afterDenial(answer, denied) : answer;
  };
}
