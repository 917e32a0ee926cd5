import {
  CircleDot,
  FilePen,
  Forward,
  GitCommitHorizontal,
  Scale,
  SquareCheck,
  SquareTerminal,
  Workflow,
} from 'lucide-react';
import type { Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { JournalEntry } from '@/lib/contract/views/journal';

/** In the order in which a day is summed up. */
export const kindLooks: Record<JournalEntry['kind'], Required<Look>> = {
  session: { label: t('journal.session'), icon: SquareTerminal, tone: 'info' },
  claim: { label: t('journal.claim'), icon: CircleDot, tone: 'accent' },
  commit: { label: t('journal.commit'), icon: GitCommitHorizontal, tone: 'neutral' },
  todo: { label: t('journal.to-do-done'), icon: SquareCheck, tone: 'ok' },
  handoff: { label: t('journal.handoff'), icon: Forward, tone: 'info' },
  run: { label: t('journal.run'), icon: Workflow, tone: 'accent' },
  decision: { label: t('journal.decision'), icon: Scale, tone: 'warn' },
  change: { label: t('journal.change'), icon: FilePen, tone: 'neutral' },
};

export const statusLooks: Record<NonNullable<JournalEntry['status']>, Look> = {
  opened: { label: t('journal.opened'), tone: 'info' },
  closed: { label: t('journal.closed'), tone: 'ok' },
  succeeded: { label: t('journal.succeeded'), tone: 'ok' },
  partial: { label: t('journal.partly-failed'), tone: 'warn' },
  failed: { label: t('journal.failed'), tone: 'danger' },
  stopped: { label: t('journal.stopped'), tone: 'neutral' },
  example: { label: t('journal.example'), tone: 'neutral' },
};

export const kindCounts: Record<string, (count: number) => string> = {
  session: (count) => t('journal.session-count', { count }),
  claim: (count) => t('journal.claim-count', { count }),
  commit: (count) => t('journal.commit-count', { count }),
  todo: (count) => t('journal.todo-count', { count }),
  handoff: (count) => t('journal.handoff-count', { count }),
  // One entry may stand for many runs that ended alike.
  run: (count) => t('journal.run-count', { count }),
  decision: (count) => t('journal.decision-count', { count }),
  change: (count) => t('journal.change-count', { count }),
};
