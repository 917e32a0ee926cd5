import { ShieldQuestion } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { PermissionDetail } from '@/components/ui/permission-detail';
import { RelativeTime } from '@/components/ui/relative-time';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';

function Request({ request }: { request: Live['requests'][number] }) {
  const { id, title, at, tool, decisions } = request;
  const { send, disabled } = useAction();
  return (
    <Card className="grid grid-cols-1 gap-2 border-warn/50 p-3">
      <p className="flex flex-wrap items-center gap-x-2">
        <ShieldQuestion aria-hidden className="size-4 text-warn" />
        <span className="min-w-0 font-medium wrap-anywhere">
          {t('live.permission-request', {
            hasTitle: !!title,
            title,
            tool,
          })}
        </span>
        <RelativeTime time={at} className="text-xs text-muted" />
      </p>
      <PermissionDetail {...request} />
      <div className="flex flex-wrap items-center gap-2">
        {decisions.map((decision) => (
          <Button
            key={decision}
            size="sm"
            variant={decision === 'allow' ? 'primary' : 'secondary'}
            disabled={disabled}
            onClick={() => send({ type: 'permission.answer', id, decision })}
          >
            {decision === 'allow' ? t('live.allow') : t('live.deny')}
          </Button>
        ))}
        {!decisions.includes('allow') && (
          <p className="text-xs text-muted">{t('live.answer-in-terminal')}</p>
        )}
      </div>
    </Card>
  );
}

export function PermissionRequests({ requests }: { requests: Live['requests'] }) {
  if (requests.length === 0) return null;
  return (
    <section aria-label={t('live.permissions')} className="grid grid-cols-1 gap-2">
      {requests.map((request) => (
        <Request key={request.id} request={request} />
      ))}
    </section>
  );
}
