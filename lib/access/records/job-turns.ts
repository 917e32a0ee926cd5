import type { Brain } from '@/lib/brain/brain';
import { opinionsOn } from '@/lib/brain/runs/opinions';
import { permissionOf } from '@/lib/brain/runs/permissions';
import { isFinished, type Run } from '@/lib/brain/runs/run';
import { eventAt, payloadOf } from '@/lib/brain/runs/runs';
import type { Turn } from '@/lib/brain/said';
import { hostOf } from '../kept-words';
import { isHiddenAt } from './hidden-steps';
import { speakerOf, wordsOf } from './seen-job';

/** What the host may read of a job's conversation. What a worker said on its way has the turn of its report. */
export function jobTurns(brain: Brain, run: Run): Turn[] {
  const { job } = run.definition;
  // One that continues a session is said in that session, and a second opinion's task is Cosmos's own.
  // An answer from the brain must not become a source of the next one.
  if (!job || job.ask || job.session || job.opinionOn || job.wordsRuleOf) return [];
  if (isHiddenAt(hostOf(brain), run, 0)) return [];

  const task = job.todo?.text ?? run.inputs?.task ?? '';
  const turns: Turn[] = [{ turn: 0, at: run.startedAt, speaker: 'person', text: task }];
  let token: number | undefined;
  for (const event of run.events) {
    if (event.type === 'spawn') token = event.lease?.token;
    const from = speakerOf(event);
    const isLast = event === run.events.at(-1) && isFinished(run);
    if (!from && !isLast) continue;
    const { seq: turn, at } = event;
    const text = from && from !== 'cosmos' ? String(wordsOf(brain, run, event)) : '';
    if (token !== undefined && (from !== 'person' || isLast)) {
      for (const part of brain.outputs().of(run.id, token)?.parts ?? [])
        if (part.tool === null && !text.includes(part.text.trim()))
          turns.push({ turn, at: Date.parse(part.at), speaker: 'agent', text: part.text });
      token = undefined;
    }
    turns.push({ turn, at, speaker: from === 'person' ? 'person' : 'agent', text });
  }
  return turns.filter(({ text }) => text.trim());
}

/** The host's own words in a job: not a to-do's, a fork link's or an agent's. */
export function isHostsTurn(run: Run, turn: number): boolean {
  if (turn === 0) return run.by === 'owner' && !run.definition.job?.todo;
  return eventAt(run, turn)?.by === 'owner';
}

/** What other models said of a job. A review may have kept some of it. */
export function reviewersWords(brain: Brain, run: Run): string {
  const textsIn = (value: unknown): string[] =>
    typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [String(value)];
  return opinionsOn(brain, run)
    .flatMap((opinion) =>
      opinion.events
        .filter(({ type }) => type === 'return')
        .flatMap((event) => textsIn(payloadOf(brain, opinion, event))),
    )
    .join('\n');
}

/** The permissions that the host denied in a job, each with their note, which may be empty. */
export function jobDenials(run: Run) {
  return run.events
    .filter(({ allowed, by }) => allowed === 'no' && by === 'owner')
    .map((event) => ({
      turn: event.seq,
      at: event.at,
      // The note is kept only as the end of the event's text, after the answer and who gave it.
      words: /owner: (.*)/s.exec(String(event.text))?.[1] ?? '',
      command: permissionOf(run, event)?.command,
    }));
}
