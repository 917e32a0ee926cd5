import type { RunEvent } from '@/lib/brain/runs/events';
import { unreadBy } from '@/lib/brain/runs/guidance';
import { workedInRepository } from '@/lib/brain/runs/place';
import { checkCommandOf } from '@/lib/brain/runs/proof';
import type { StepState } from '@/lib/brain/runs/run';
import { say, type Text } from '@/lib/contract/message';
import { verdictOf, type Check } from '@/lib/contract/proof';
import type { Draft } from './draft';
import { afterResult, offer } from './progress';

/** How often a failed check goes back to the worker before a person sees it. */
const SENT_BACK = 2;

/** A step that only prepares the next, such as one that writes a failing test, is not checked. */
export function needsCheck({ brain, run }: Draft, state: StepState): boolean {
  const { gate, review } = state.step;
  const isJudged = gate === '0-failures' || review;
  const isOurs = state.lease?.holder === 'runner' && workedInRepository(run, state);
  return !!isJudged && isOurs && !!run.branch && !!checkCommandOf(brain, run);
}

export function startCheck(draft: Draft, step: number): void {
  const text = say('jobs.checking');
  draft.note(text, { step, to: 'checking', chore: { kind: 'check' } });
}

/** As an `error`, it is in the worker's next packet. */
export function recordCheck(draft: Draft, step: number, check: Check): RunEvent {
  const { commit, passed, merged, timedOut, failsOnBase = false } = check;
  const witness = verdictOf(check);
  const short = commit.slice(0, 7);
  return draft.emit({
    type: passed ? 'status' : 'error',
    step,
    text: passed
      ? say('jobs.check-passed', { commit: short, witness, merged: !!merged })
      : say('jobs.check-failed', { commit: short, timedOut, failsOnBase, merged: !!merged }),
    checked: { commit, passed, witness, merged },
    payload: check,
    withheld: true,
  });
}

/** Where the check that a step waited for leads. `trouble` says why none could be run. */
export function afterCheck(draft: Draft, index: number, check?: Check, trouble?: Text): void {
  const own = draft.run.events.filter(({ step }) => step === index);
  const returned = own.findLast(({ type }) => type === 'return');
  const sincePerson = own.slice(own.findLastIndex(({ fresh, to }) => fresh ?? to === 'review') + 1);
  const failures = sincePerson.filter(({ checked }) => checked?.passed === false).length;
  if (unreadBy(draft.run, index).length > 0)
    return offer(draft, index, say('workflows.guidance-came-late'));
  if (check?.passed === false && failures <= SENT_BACK)
    return offer(draft, index, say('jobs.sent-back', { failures, most: SENT_BACK }));
  const doubt = check?.passed === false ? say('jobs.still-failing', { most: SENT_BACK }) : trouble;
  afterResult(draft, index, returned?.text ?? '', returned?.seq, doubt);
}
