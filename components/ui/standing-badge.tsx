import { Archive, PencilLine } from 'lucide-react';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Standing } from '@/lib/contract/views/graph';
import { LookBadge } from './badge';

export const standingLooks = {
  draft: { label: t('ui.draft'), tone: 'info', icon: PencilLine, hint: t('ui.status-not-ready') },
  retired: { label: t('ui.retired'), tone: 'neutral', icon: Archive, hint: t('ui.status-retired') },
} as const;

export function StandingBadge({ standing }: { standing: Standing | undefined }) {
  if (!standing) return null;
  const look = standingLooks[standing];
  return <LookBadge look={look} title={look.hint} className="font-sans" />;
}

/** Looks up whether an agent is a draft or retired, for a view that only names it. */
export function useStandings() {
  const standings = useView('overview').data?.standings ?? {};
  return (agent: string) => (Object.hasOwn(standings, agent) ? standings[agent] : undefined);
}
