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
    label: 'Session',
    icon: SquareTerminal,
    tone: 'info',
    counted: (count) => (count === 1 ? '1 session' : `${count} sessions`),
  },
  claim: {
    label: 'Claim',
    icon: CircleDot,
    tone: 'accent',
    counted: (count) => (count === 1 ? '1 claim' : `${count} claims`),
  },
  commit: {
    label: 'Commit',
    icon: GitCommitHorizontal,
    tone: 'neutral',
    counted: (count) => (count === 1 ? '1 commit' : `${count} commits`),
  },
  todo: {
    label: 'To-do done',
    icon: SquareCheck,
    tone: 'ok',
    counted: (count) => (count === 1 ? '1 to-do done' : `${count} to-dos done`),
  },
  handoff: {
    label: 'Handoff',
    icon: Forward,
    tone: 'info',
    counted: (count) => (count === 1 ? '1 handoff' : `${count} handoffs`),
  },
  run: {
    label: 'Run',
    icon: Workflow,
    tone: 'accent',
    // One entry may stand for many runs that ended alike.
    counted: (count) => (count === 1 ? '1 run result' : `${count} run results`),
  },
  decision: {
    label: 'Decision',
    icon: Scale,
    tone: 'warn',
    counted: (count) => (count === 1 ? '1 decision' : `${count} decisions`),
  },
  change: {
    label: 'Change',
    icon: FilePen,
    tone: 'neutral',
    counted: (count) => (count === 1 ? '1 change' : `${count} changes`),
  },
};

export const statusLooks: Record<NonNullable<JournalEntry['status']>, Look> = {
  opened: { label: 'Opened', tone: 'info' },
  closed: { label: 'Closed', tone: 'ok' },
  succeeded: { label: 'Succeeded', tone: 'ok' },
  partial: { label: 'Partly failed', tone: 'warn' },
  failed: { label: 'Failed', tone: 'danger' },
  stopped: { label: 'Stopped', tone: 'neutral' },
  example: { label: 'Example', tone: 'neutral' },
};
