import { Term } from '@/components/ui/term';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { AgentCard } from '@/lib/contract/views/graph';
import { Fact, Words } from './fact';

const LISTS = [
  ['receivesFrom', t('graph.receives-from')],
  ['sendsTo', t('graph.sends-to')],
  ['zoneAccess', t('graph.zone-access')],
  ['signals', t('graph.signals')],
] as const;

export function GateTab({ gate: { tier, locked, status, ipc } }: Pick<AgentCard, 'gate'>) {
  const { hasTiers, ipcIsMatrix } = useBrainTraits();
  // The owner decides which tier gets it. To anyone else, that matters only if it is locked.
  const isOwner = useView('overview').data?.view === 'owner';
  return (
    <dl>
      {hasTiers && (locked || isOwner) && (
        <Fact name={<Term name="tier">{t('graph.tier')}</Term>}>
          {tier ? t('graph.unlocked-from', { tier }) : t('graph.no-tier-lists')}
          {locked && <span className="text-warn"> · {t('graph.locked-badge')}</span>}
        </Fact>
      )}
      <Fact name={t('graph.status')}>{status ?? t('graph.none-declared')}</Fact>
      {ipc && !ipcIsMatrix && <Fact name={t('graph.access')}>{t('graph.ipc-not-enforced')}</Fact>}
      {ipc ? (
        LISTS.map(([key, name]) => (
          <Fact key={key} name={name}>
            <Words words={ipc[key]} />
          </Fact>
        ))
      ) : (
        <Fact name={t('graph.access')}>{t('graph.no-ipc')}</Fact>
      )}
    </dl>
  );
}
