import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import path from 'node:path';
import type { TrialWork } from '@/lib/contract/trial';
import type { AgentProgram, Ending, Opening } from '@/server/agents/agent-program';
import { taskPrompt } from '../attempt/prompts';
import { LiveOutput } from '../live-output';
import { briefed } from '../project/briefed';

// In English: the worker reads it.
const NOBODY =
  'Nobody can be asked in this run. Only the commands that the packet lists are allowed.';
const MOST_COMMANDS = 1000;
const LONGEST_COMMAND = 2000;

type Place = Pick<Opening, 'folder' | 'setupFolder' | 'keptFolder' | 'brain' | 'keptFrom'>;

interface Limits {
  seconds: number;
  abort: AbortSignal;
  mask(text: string): string;
  /** Hears each new cost, so that an attempt that is cut off still counts against the budget. */
  onCost(costUsd: number): void;
}

/** One conversation in which nobody is asked anything. No `ending` means that its time ran out. */
export async function workUnattended(
  program: AgentProgram,
  work: TrialWork,
  place: Place,
  limits: Limits,
) {
  const { instructions, rules, model, budgetUsd } = work;
  const { seconds, abort, mask, onCost } = limits;
  const output = new LiveOutput(() => {});
  const commands = new Set<string>();
  const note = (command?: string) =>
    command && commands.add(mask(command).slice(0, LONGEST_COMMAND));
  let tokens: number | null = null;
  let end: (ending?: Ending) => void = () => {};
  const ended = new Promise<Ending | undefined>((resolve) => (end = resolve));

  const conversation = await program.open({
    ...place,
    instructions,
    isWorkTree: true,
    access: 'edit',
    terms: { conversation: randomUUID(), resumes: false, model, budgetUsd, denied: [] },
    async decide({ command, file, edits }) {
      note(command);
      const readsCopy = !edits && !!file?.startsWith(place.brain.folder + path.sep);
      const isAllowed = readsCopy || rules.allow.some((each) => each === command);
      return isAllowed ? { behavior: 'allow' } : { behavior: 'deny', message: NOBODY };
    },
    emit(event) {
      if (event.type === 'ended') return end(event.ending);
      if (event.type !== 'progress') return;
      const { text, tool, costUsd } = event;
      output.show({
        ...event,
        text: text && mask(text),
        tool: tool && { ...tool, target: mask(tool.target) },
      });
      note(event.command);
      tokens = event.tokens ?? tokens;
      if (costUsd !== undefined) onCost(costUsd);
    },
  });
  const timer = setTimeout(end, seconds * 1000);
  addAbortListener(abort, () => end());
  if (!abort.aborted) conversation.send(taskPrompt({ packet: briefed(work.packet, rules) }, false));
  const ending = await ended;
  clearTimeout(timer);
  await conversation.stop();
  await output.close();
  abort.throwIfAborted();
  const { parts, costUsd } = output.current;
  return {
    ending,
    report: { costUsd, tokens, parts, commands: [...commands].slice(0, MOST_COMMANDS) },
  };
}
