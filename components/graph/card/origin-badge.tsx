import { Package, Replace, UserRound } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Tooltip } from '@/components/ui/tooltip';
import { t } from '@/lib/client/words';
import type { AgentCard } from '@/lib/contract/views/graph';

const looks = {
  shipped: { label: t('graph.shipped'), icon: Package, hint: t('graph.origin-shipped') },
  replaced: { label: t('graph.replaced'), icon: Replace, hint: t('graph.origin-replaced') },
  own: { label: t('graph.owners-own'), icon: UserRound, hint: t('graph.origin-own') },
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
