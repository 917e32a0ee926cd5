import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import { t } from '@/lib/client/words';
import type { State } from '@/lib/contract/views/claims';
import { ShortList } from './short-list';

export function Signals({ signals }: Pick<State, 'signals'>) {
  return (
    <Section
      flush
      title={<Term name="signal">{t('claims.pending-signals')}</Term>}
      count={signals.length}
    >
      <ShortList empty={t('claims.no-signals')}>
        {signals.map(({ id, from, to, type, payload, createdAt }) => (
          <li key={id}>
            <p className="flex items-center justify-between gap-2">
              <Badge tone="accent">{type}</Badge>
              {createdAt && <RelativeTime time={createdAt} className="text-muted" />}
            </p>
            <p className="font-mono">
              {from} <span className="font-sans text-muted">{t('claims.to')}</span> {to}
            </p>
            {payload && (
              <p title={payload} className="line-clamp-3 text-muted">
                {payload}
              </p>
            )}
          </li>
        ))}
      </ShortList>
    </Section>
  );
}
