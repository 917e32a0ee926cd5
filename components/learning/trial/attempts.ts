import { CircleCheck, CircleDashed, CircleSlash, CircleX, Hourglass } from 'lucide-react';
import { dotted, formatCost } from '@/components/ui/figures';
import type { Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { TrialView } from '@/lib/contract/views/trials';

export type ShownTrial = NonNullable<TrialView['trial']>;
export type ShownAttempt = ShownTrial['cases'][number]['attempts'][number];

export const SIDES = ['before', 'after'] as const;

export const sideNames = { before: t('trial-page.side-before'), after: t('trial-page.side-after') };

export const attemptLooks: Record<ShownAttempt['state'], Look> = {
  due: { label: t('trial-page.attempt-due'), tone: 'neutral', icon: CircleDashed },
  working: { label: t('trial-page.attempt-working'), tone: 'info', icon: Hourglass },
  passed: { label: t('trial-page.attempt-passed'), tone: 'ok', icon: CircleCheck },
  failed: { label: t('trial-page.attempt-failed'), tone: 'danger', icon: CircleX },
  void: { label: t('trial-page.attempt-void'), tone: 'neutral', icon: CircleSlash },
};

export function attemptFigures({ rulesBroken, costUsd }: ShownAttempt): string {
  return dotted(
    costUsd !== null && formatCost(costUsd),
    rulesBroken && t('trial-page.broke-rules', { count: rulesBroken }),
  );
}
