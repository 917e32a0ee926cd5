import {
  CircleDot,
  FilePen,
  Forward,
  GitCommitHorizontal,
  Scale,
  SquareCheck,
  SquareTerminal,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { Look, Tone } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { JournalEntry } from '@/lib/contract/views/journal';

interface KindLook {
  label: string;
  icon: LucideIcon;
  tone: Tone;
  counted(count: number): string;
}

/** In the order in which a day is summed up. */
export const kindLooks: Record<JournalEntry['kind'], KindLook> = {
  session: {
    label: t('journal.session'),
    icon: SquareTerminal,
    tone: 'info',
    counted: (count) => t('journal.session-count', { count }),
  },
  claim: {
    label: t('journal.claim'),
    icon: CircleDot,
    tone: 'accent',
    counted: (count) => t('journal.claim-count', { count }),
  },
  commit: {
    label: t('journal.commit'),
    icon: GitCommitHorizontal,
    tone: 'neutral',
    counted: (count) => t('journal.commit-count', { count }),
  },
  todo: {
    label: t('journal.to-do-done'),
    icon: SquareCheck,
    tone: 'ok',
    counted: (count) => t('journal.todo-count', { count }),
  },
  handoff: {
    label: t('journal.handoff'),
    icon: Forward,
    tone: 'info',
    counted: (count) => t('journal.handoff-count', { count }),
  },
  run: {
    label: t('journal.run'),
    icon: Workflow,
    tone: 'accent',
    // One entry may stand for many runs that ended alike.
    counted: (count) => t('journal.run-count', { count }),
  },
  decision: {
    label: t('journal.decision'),
    icon: Scale,
    tone: 'warn',
    counted: (count) => t('journal.decision-count', { count }),
  },
  change: {
    label: t('journal.change'),
    icon: FilePen,
    tone: 'neutral',
    counted: (count) => t('journal.change-count', { count }),
  },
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
