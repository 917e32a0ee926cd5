'use client';

import { Badge } from '@/components/ui/badge';
import { FactList } from '@/components/ui/fact-list';
import { Page } from '@/components/ui/page';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';
import { AlwaysLoaded } from './always-loaded';
import { BootRehearsal } from './boot-rehearsal';
import { AcceptedGroups, FindingGroups } from './finding-groups';
import { SuspendedAgents } from './suspended-agents';
import { Vitals } from './vitals';

const statuses = {
  healthy: { tone: 'ok', children: t('health.healthy') },
  warnings: { tone: 'warn', children: t('health.warnings-only') },
  failures: { tone: 'danger', children: t('health.failing') },
  halted: { tone: 'danger', children: t('health.halted') },
} as const;

export function HealthPanel() {
  // Each group reads its own findings.
  const view = useView('health', { limit: 1 });
  return (
    <Page
      title={t('health.health')}
      description={t('health.subtitle')}
      actions={view.data && <Badge dot {...statuses[view.data.status]} />}
    >
      <ViewBoundary view={view} label={t('health.the-health-checks')}>
        {(health) => (
          <>
            <SuspendedAgents suspended={health.suspended} />
            <Vitals health={health} />
            <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
              <div className="grid grid-cols-1 gap-4 xl:col-span-2">
                <FindingGroups groups={health.groups} accepted={health.accepted} />
                <AcceptedGroups accepted={health.accepted} />
              </div>
              <div className="grid grid-cols-1 gap-4">
                <AlwaysLoaded health={health} />
                {!health.halted && <BootRehearsal />}
                <Toggles toggles={health.toggles} />
              </div>
            </div>
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}

function Toggles({ toggles }: Pick<Health, 'toggles'>) {
  if (toggles.length === 0) return null;
  return (
    <Section title={t('health.boot-toggles')}>
      <FactList
        facts={toggles.map(({ name, value }) => [name, value] as const)}
        className="font-mono text-xs [&_dd]:text-right"
      />
    </Section>
  );
}
