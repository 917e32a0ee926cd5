import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { sendWrite } from '@/components/write/send-write';
import { useCanWrite } from '@/lib/client/write';
import type { Health } from '@/lib/contract/views/health';

export function SuspendedAgents({ suspended }: Pick<Health, 'suspended'>) {
  const canWrite = useCanWrite();
  return suspended.map(({ agent, at, canClear }) => (
    <Notice
      key={agent}
      tone="danger"
      title={`${agent} is suspended`}
      action={
        canClear && (
          <Button
            size="sm"
            aria-label={`Clear ${agent}`}
            disabled={!canWrite}
            onClick={() => sendWrite({ action: { type: 'agent.clear', agent } })}
          >
            Clear
          </Button>
        )
      }
    >
      It tried to write a credential <RelativeTime time={at} />. The write was refused, and the
      agent stays suspended until the owner clears it.
    </Notice>
  ));
}
