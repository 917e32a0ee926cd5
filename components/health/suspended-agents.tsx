import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { sendWrite } from '@/components/write/send-write';
import { rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Health } from '@/lib/contract/views/health';

export function SuspendedAgents({ suspended }: Pick<Health, 'suspended'>) {
  const canWrite = useCanWrite();
  return suspended.map(({ agent, at, canClear }) => (
    <Notice
      key={agent}
      tone="danger"
      title={t('health.is-suspended', { agent })}
      action={
        canClear && (
          <Button
            size="sm"
            aria-label={t('health.clear-agent', { agent })}
            disabled={!canWrite}
            onClick={() => sendWrite({ action: { type: 'agent.clear', agent } })}
          >
            {t('health.clear')}
          </Button>
        )
      }
    >
      {rich('health.suspension-detail', { time: <RelativeTime time={at} /> })}
    </Notice>
  ));
}
