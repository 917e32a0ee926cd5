import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { programNamed } from '@/lib/brain/host';
import { isOpenElsewhere, jobOfSession, sessionKeyOf } from '@/lib/brain/runs/continued';
import type { RunEvent } from '@/lib/brain/runs/events';
import { holdOf } from '@/lib/brain/runs/hold';
import { jobStateOf } from '@/lib/brain/runs/proof';
import { isFinished, type Run } from '@/lib/brain/runs/run';
import { fieldsOf, jobsAbout, lastResultOf, runsWhere } from '@/lib/brain/runs/runs';
import { isHostsOwn, workerOf } from '@/lib/brain/runs/worker-choice';
import type { Text, Translatable } from '@/lib/contract/message';
import type { JobView } from '@/lib/contract/views/jobs';
import { MOST_NOTICES } from '../notice';
import { shownData } from '../redaction';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt, seesStepMemory } from './hidden-steps';
import { maySteer } from './run-rights';
import { seesGiven } from './seen-given';

const TURNS_SHOWN = 50;

export function speakerOf(event: RunEvent): JobView['conversation'][number]['from'] | undefined {
  const { type, by, checked, landed, pushed, hasObstacle, allowed } = event;
  if (checked ?? landed ?? pushed ?? hasObstacle) return 'cosmos';
  if (type === 'intervention' || (type === 'decision' && by && !allowed)) return 'person';
  if (type === 'error') return 'cosmos';
  return ['return', 'escalate', 'blocked_on'].includes(type) ? 'worker' : undefined;
}

/** In full, where the event's own text is cut. */
export function wordsOf(brain: Brain, run: Run, event: RunEvent): Text {
  const { note, result, decision, feedback } = fieldsOf(brain, run, event);
  if (decision === 'modify' && Array.isArray(feedback)) {
    const points = feedback
      .filter(({ comment }) => comment !== note)
      .map(({ path, line, comment }) =>
        path ? `- \`${path}${line ? `:${line}` : ''}\` ${comment}` : `- ${comment}`,
      );
    return [note, points.join('\n')].filter(Boolean).join('\n\n');
  }
  const words = event.type === 'intervention' ? note : (result?.summary ?? result?.text ?? result);
  return typeof words === 'string' ? words : event.text;
}

function evidenceOf(brain: Brain, run: Run): unknown[] {
  const { evidence } = Object(lastResultOf(brain, run));
  return Array.isArray(evidence) ? evidence : [];
}

const asWords = (value: unknown) =>
  typeof value === 'string' ? value : value ? JSON.stringify(value) : null;

export function seenJob(reader: Reader, run: Run): Translatable<JobView> | undefined {
  const { job } = run.definition;
  const [state] = run.steps;
  if (!job || !state || !seesGiven(reader, run)) return undefined;
  const brain = wholeOf(reader.brain);
  const seesWork = !isHiddenAt(reader, run, 0) && seesStepMemory(reader, run)(state);
  const evidence = seesWork ? evidenceOf(brain, run) : [];
  const conversation = (seesWork ? run.events : [])
    .map((event) => ({ event, from: speakerOf(event) }))
    .flatMap(({ event, from }) => (from ? { event, from } : []))
    .slice(-TURNS_SHOWN)
    .map(({ event, from }) => {
      const text = shownData(reader, wordsOf(brain, run, event));
      return { seq: event.seq, at: iso(event.at), from, text };
    });
  const { todo } = job;
  return {
    state: jobStateOf(brain, run),
    isQuestion: job.ask,
    ...shownData(reader, {
      asked: todo?.text ?? run.inputs?.task ?? '',
      todo: todo ? { path: todo.path, key: todo.key ?? null } : null,
      criteria: (todo?.criteria ?? []).map((text, at) => ({
        text,
        evidence: asWords(evidence[at]),
      })),
      agent: state.step.agents[0] ?? null,
      model: state.step.model ?? null,
    }),
    worker:
      (seesSessions(reader.viewer) && programNamed(brain.host(), workerOf(brain, run, state))) ||
      null,
    continues:
      job.session && seesWork
        ? {
            session: job.session,
            conversation:
              run.events.findLast((each) => each.conversation)?.conversation ?? job.session,
          }
        : null,
    conversation,
    canWrite:
      seesWork &&
      maySteer(reader.viewer, run) &&
      (seesSessions(reader.viewer) || !isHostsOwn(run)) &&
      (run.chore?.kind ?? 'check') === 'check' &&
      !holdOf(brain, run),
  };
}

/** The newest job that was given a to-do, if the viewer may know its task. */
export function seenJobOfTodo(reader: Reader, todo: string) {
  const brain = wholeOf(reader.brain);
  const [run] = jobsAbout(brain, todo);
  return run && seesGiven(reader, run) ? { run: run.id, state: jobStateOf(brain, run) } : null;
}

/** The newest job that has continued a session. */
export function seenContinuation({ brain, viewer }: Reader, session: string) {
  const run = seesSessions(viewer) ? jobOfSession(wholeOf(brain), session) : undefined;
  const isUnderWay = !!run && !isFinished(run);
  return { job: run?.id ?? null, isUnderWay, isOpen: isOpenElsewhere(brain, session) };
}

/** When the person last wrote to a session through a job. If that went to a copy, its transcript does not tell. */
export function lastContinuedAt({ brain, viewer }: Reader, session: string): number {
  const run = seesSessions(viewer) ? jobOfSession(wholeOf(brain), session) : undefined;
  const said = run?.events.findLast(({ type }) => type === 'intervention') ?? run?.events[0];
  return said?.at ?? 0;
}

/** Whether an unfinished job works in this session, which may be the copy of the one that it was given. */
export function isHeldByJob({ brain, viewer }: Reader, session: string): boolean {
  if (!seesSessions(viewer)) return false;
  // In English: this is SQL.
  const where = `todo GLOB ? ORDER BY startedAt DESC LIMIT ${MOST_NOTICES}`;
  return runsWhere(wholeOf(brain), where, sessionKeyOf('*')).some(
    (run) => !isFinished(run) && run.events.some(({ conversation }) => conversation === session),
  );
}
