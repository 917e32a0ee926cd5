import { Package, Replace, UserRound } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Tooltip } from '@/components/ui/tooltip';
import type { AgentCard } from '@/lib/contract/views/graph';

const looks = {
  shipped: { label: 'Shipped', icon: Package, hint: 'It comes with CORTEX, in noyau/agents/.' },
  replaced: {
    label: 'Replaced',
    icon: Replace,
    hint: 'The owner’s file in instance/agents/ takes the place of the shipped one, so updates of CORTEX do not reach it.',
  },
  own: { label: 'Owner’s own', icon: UserRound, hint: 'The owner added it, in instance/agents/.' },
};

export function OriginBadge({ origin }: { origin: NonNullable<AgentCard['origin']> }) {
  const { label, icon, hint } = looks[origin];
  return (
    <Tooltip content={hint}>
      <Badge tabIndex={0} icon={icon}>
        {label}
      </Badge>
    </Tooltip>
  );
}
