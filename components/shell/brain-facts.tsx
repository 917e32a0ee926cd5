import { PencilOff } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Term } from '@/components/ui/term';
import { Tooltip } from '@/components/ui/tooltip';
import { limitingTier } from '@/lib/client/limiting-tier';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';

const viewLabels = {
  owner: t('shell.owner-view'),
  fork: t('shell.fork-view'),
  agent: t('shell.agent-view'),
};

export function BrainFacts({ overview }: { overview: Overview }) {
  const { version, view, viewReason, principal, readOnly } = overview;
  const tier = limitingTier(overview);
  return (
    <>
      {version && (
        <span className="max-w-40 truncate font-mono text-xs text-muted">CORTEX {version}</span>
      )}
      {tier && (
        <Badge>
          <Term name="tier">{t('shell.tier')}</Term>{' '}
          <span className="max-w-28 truncate text-ink">{tier}</span>
        </Badge>
      )}
      <Tooltip content={viewReason ?? t('shell.signed-in-as', { principal })}>
        <Badge tabIndex={0} tone={view === 'owner' ? 'neutral' : 'accent'}>
          {viewLabels[view]}
        </Badge>
      </Tooltip>
      {readOnly && <Badge icon={PencilOff}>{t('shell.read-only')}</Badge>}
    </>
  );
}
