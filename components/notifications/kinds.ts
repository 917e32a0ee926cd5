import {
  CircleCheck,
  ShieldQuestion,
  CircleX,
  GitPullRequest,
  Hand,
  HeartPulse,
  Hourglass,
  Repeat,
  Sunrise,
} from 'lucide-react';
import type { Look } from '@/components/ui/tone';
import type { BrainNotification } from '@/lib/contract/views/notifications';

export const kindLooks: Record<BrainNotification['kind'], Required<Look>> = {
  question: { label: 'Question', tone: 'warn', icon: Hand },
  run_failed: { label: 'Run failed', tone: 'danger', icon: CircleX },
  permission: { label: 'Permission', tone: 'warn', icon: ShieldQuestion },
  run_finished: { label: 'Run finished', tone: 'ok', icon: CircleCheck },
  proposal: { label: 'Proposal', tone: 'accent', icon: GitPullRequest },
  proposal_expiring: { label: 'Expiring', tone: 'warn', icon: Hourglass },
  pattern: { label: 'Pattern', tone: 'info', icon: Repeat },
  health: { label: 'Health', tone: 'danger', icon: HeartPulse },
  briefing: { label: 'Briefing', tone: 'info', icon: Sunrise },
};

/** A notification's text stands alone elsewhere, so it may start with the label shown beside it here. */
export function textBesideLabel({ kind, text }: BrainNotification): string {
  const prefix = `${kindLooks[kind].label}: `;
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}
