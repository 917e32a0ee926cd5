'use client';

import { LockOpen } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Gates } from '@/lib/contract/views/gates';
import { GateMatrix } from './gate-matrix';
import { Postures } from './postures';
import { TierCard } from './tier-card';
import { UnlockedList } from './unlocked-list';

export function GatesPanel() {
  const view = useView('gates');
  const { hasTiers } = useBrainTraits();
  return (
    <Page
      title={t('gates.feature-gates')}
      description={
        hasTiers
          ? rich('gates.subtitle', { tier: <Term name="tier" />, fork: <Term name="fork" /> })
          : view.data?.postures.length
            ? rich('gates.postures-subtitle', { term: <Term name="posture" /> })
            : t('gates.fork-subtitle')
      }
    >
      <ViewBoundary view={view} label={t('gates.the-feature-gates')}>
        {(gates) => (
          <>
            {gates.diagnostics.length > 0 && (
              <details>
                <summary className="w-fit text-sm font-medium text-warn">
                  {t('gates.problems-title', { hasTiers, count: gates.diagnostics.length })}
                </summary>
                <DiagnosticsList diagnostics={gates.diagnostics} className="mt-2" />
              </details>
            )}
            <Tiers gates={gates} />
            {gates.postures.length > 0 && <Postures postures={gates.postures} />}
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}

function Tiers({ gates }: { gates: Gates }) {
  const disabled = !useCanWrite() || !gates.editable;
  const [first] = gates.tiers;
  if (!first) return gates.postures.length === 0 && <NoTiers editable={gates.editable} />;
  if (!first.own) return <UnlockedList tier={first} />;
  return (
    <>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-4">
        {gates.tiers.map((tier) => (
          <TierCard key={tier.id} gates={gates} tier={tier} disabled={disabled} />
        ))}
      </div>
      <GateMatrix gates={gates} disabled={disabled} />
    </>
  );
}

function NoTiers({ editable }: { editable: boolean }) {
  return (
    <EmptyState
      framed
      icon={LockOpen}
      title={t('gates.no-tiers')}
      action={
        editable && (
          <ButtonLink href="/gates?file=brain-compose.yml">
            {t('gates.open-brain-compose-yml')}
          </ButtonLink>
        )
      }
    >
      {rich('gates.no-tiers-hint', { code: <Code /> })}
    </EmptyState>
  );
}
