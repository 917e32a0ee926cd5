import { say, type Text } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { InteractionStatus, StepStatus } from '@/lib/contract/views/workflows';
import type { Phase } from './events';

type Table<State extends string> = Record<State, readonly State[]>;

/** Every move that a run, a step or a question can make. Anything else is refused. */
export const transitions: {
  run: Table<Phase>;
  step: Table<StepStatus>;
  question: Table<InteractionStatus>;
} = {
  run: {
    active: ['paused', 'succeeded', 'failed', 'cancelled'],
    paused: ['active', 'failed', 'cancelled'],
    // Back to active is the retry of a failed step, which a partial success has too, or a follow-up.
    failed: ['active'],
    succeeded: ['active'],
    cancelled: ['active'],
  },
  step: {
    pending: ['gated', 'ready', 'skipped'],
    gated: ['gated', 'ready', 'failed', 'cancelled'],
    ready: ['running', 'cancelled'],
    running: [
      'gated',
      'ready',
      'escalated',
      'checking',
      'review',
      'succeeded',
      'failed',
      'cancelled',
    ],
    checking: ['gated', 'ready', 'escalated', 'review', 'succeeded', 'failed', 'cancelled'],
    escalated: ['gated', 'ready', 'succeeded', 'failed', 'cancelled'],
    review: ['gated', 'ready', 'escalated', 'succeeded', 'failed', 'cancelled'],
    // Back to pending is a verdict loop, or the retry of a failed run.
    succeeded: ['pending'],
    skipped: ['pending'],
    cancelled: ['pending'],
    failed: ['pending'],
  },
  question: {
    PENDING: ['ACKNOWLEDGED', 'ESCALATED', 'RESOLVED', 'EXPIRED'],
    ACKNOWLEDGED: ['ESCALATED', 'RESOLVED', 'EXPIRED'],
    ESCALATED: ['ACKNOWLEDGED', 'ESCALATED', 'RESOLVED', 'EXPIRED'],
    RESOLVED: [],
    EXPIRED: [],
  },
};

export function checkMove<State extends string>(
  subject: Text,
  table: Table<State>,
  from: State,
  to: State,
): void {
  if (!table[from].includes(to)) {
    throw invalid('workflows.cannot-move', { subject, from: stateName(from), to: stateName(to) });
  }
}

/** The state of a run, a step or a question, for a sentence. */
export const stateName = (state: string) => say('workflows.state', { state });
