import { ShieldQuestion } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Card } from '@/components/ui/card';
import { RelativeTime } from '@/components/ui/relative-time';
import { t } from '@/lib/client/words';
import type { LiveRequest } from '@/lib/contract/views/live';

function headingOf({ title, tool, questions, plan }: LiveRequest): string {
  const hasTitle = !!title;
  if (plan) return t('live.plan-heading', { hasTitle, title });
  if (questions.length > 0)
    return t('live.asks-heading', { hasTitle, title, count: questions.length });
  return t('live.permission-request', { hasTitle, title, tool });
}

export function RequestHeading({ request }: { request: LiveRequest }) {
  return (
    <p className="flex items-start gap-x-2">
      <ShieldQuestion aria-hidden className="mt-0.5 size-4 shrink-0 text-warn" />
      <span className="min-w-0 font-medium wrap-anywhere">{headingOf(request)}</span>
      <RelativeTime time={request.at} className="mt-0.5 shrink-0 text-xs text-muted" />
    </p>
  );
}

export function RequestLinks({ requests }: { requests: LiveRequest[] }) {
  return requests.map((request) => (
    <Card
      key={request.id}
      className="flex flex-wrap items-center justify-between gap-2 border-warn/50 p-3"
    >
      <RequestHeading request={request} />
      <ButtonLink href={`/live?request=${encodeURIComponent(request.id)}`} size="sm">
        {t('live.open-request')}
      </ButtonLink>
    </Card>
  ));
}
