import { Badge } from '@/components/ui/badge';
import { dotted } from '@/components/ui/figures';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { State } from '@/lib/contract/views/claims';
import { ShortList } from './short-list';

export default function LiveStates({ liveStates }: Pick<State, 'liveStates'>) {
  return (
    <Section flush title={t('claims.what-sessions-say')} count={liveStates.length}>
      <ShortList empty={null}>
        {liveStates.map(({ id, project, doing, status, needs, blocking, updatedAt }) => (
          <li key={id}>
            <p className="flex items-center gap-2">
              <span title={id} className="mr-auto truncate font-mono">
                {id}
              </span>
              {status === 'blocked' && <Badge tone="danger">{t('claims.blocked')}</Badge>}
              {updatedAt && <RelativeTime time={updatedAt} className="shrink-0 text-muted" />}
            </p>
            <p>{dotted(project, doing)}</p>
            {needs && <p className="text-muted">{t('claims.needs', { needs })}</p>}
            {blocking.length > 0 && (
              <p className="text-muted">
                {t('claims.holds-up', { blocking: blocking.join(', ') })}
              </p>
            )}
          </li>
        ))}
      </ShortList>
    </Section>
  );
}
