import { Archive, PencilLine } from 'lucide-react';
import { useView } from '@/lib/client/use-view';
import type { Standing } from '@/lib/contract/views/graph';
import { Badge } from './badge';

export const standingLooks = {
  draft: { label: 'Draft', tone: 'info', icon: PencilLine, hint: 'Not ready for use yet' },
  retired: { label: 'Retired', tone: 'neutral', icon: Archive, hint: 'No longer in use' },
} as const;

export function StandingBadge({ standing }: { standing: Standing | undefined }) {
  if (!standing) return null;
  const { label, tone, icon, hint } = standingLooks[standing];
  return (
    <Badge tone={tone} icon={icon} title={hint} className="font-sans">
      {label}
    </Badge>
  );
}

/** Looks up whether an agent is a draft or retired, for a view that only names it. */
export function useStandings() {
  const standings = useView('overview').data?.standings ?? {};
  return (agent: string) => (Object.hasOwn(standings, agent) ? standings[agent] : undefined);
}
