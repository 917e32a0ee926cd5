import { Term } from '@/components/ui/term';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import type { AgentCard } from '@/lib/contract/views/graph';
import { Fact, Words } from './fact';

const LISTS = [
  ['receivesFrom', 'Receives from'],
  ['sendsTo', 'Sends to'],
  ['zoneAccess', 'Zone access'],
  ['signals', 'Signals'],
] as const;

export function GateTab({ gate: { tier, locked, status, ipc } }: Pick<AgentCard, 'gate'>) {
  const { hasTiers, ipcIsMatrix } = useBrainTraits();
  // The owner decides which tier gets it. To anyone else, that matters only if it is locked.
  const isOwner = useView('overview').data?.view === 'owner';
  return (
    <dl>
      {hasTiers && (locked || isOwner) && (
        <Fact name={<Term name="tier">Tier</Term>}>
          {tier ? `Unlocked from ${tier}` : 'No tier lists it'}
          {locked && <span className="text-warn"> · locked at your tier</span>}
        </Fact>
      )}
      <Fact name="Status">{status ?? 'None declared'}</Fact>
      {ipc && !ipcIsMatrix && (
        <Fact name="Access">
          The lists below say whom it usually works with. They exclude nobody.
        </Fact>
      )}
      {ipc ? (
        LISTS.map(([key, name]) => (
          <Fact key={key} name={name}>
            <Words words={ipc[key]} />
          </Fact>
        ))
      ) : (
        <Fact name="Access">It declares no senders or receivers, so it excludes nobody.</Fact>
      )}
    </dl>
  );
}
