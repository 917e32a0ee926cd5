import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { ActionButton } from '@/components/write/write-button';
import { rich, t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';

export function SuspendedAgents({ suspended }: Pick<Health, 'suspended'>) {
  return suspended.map(({ agent, at, canClear }) => (
    <Notice
      key={agent}
      tone="danger"
      title={t('health.is-suspended', { agent })}
      action={
        canClear && (
          <ActionButton
            size="sm"
            aria-label={t('health.clear-agent', { agent })}
            action={{ type: 'agent.clear', agent }}
          >
            {t('health.clear')}
          </ActionButton>
        )
      }
    >
      {rich('health.suspension-detail', { time: <RelativeTime time={at} /> })}
    </Notice>
  ));
}
