import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { LockedBlock } from '@/components/ui/locked-block';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import { rich, t } from '@/lib/client/words';
import type { State } from '@/lib/contract/views/claims';
import { ShortList } from './short-list';

export function Locks({ locks }: Pick<State, 'locks'>) {
  return (
    <Section flush title={<Term name="lock">{t('claims.locks')}</Term>} count={locks.length}>
      <ShortList empty={rich('claims.no-locks', { code: <Code /> })}>
        {locks.map(({ path, holder, expiresAt, expired }, index) => (
          <li key={index}>
            <p className="flex items-center justify-between gap-2">
              {path === null ? <LockedBlock inline /> : <span className="font-mono">{path}</span>}
              <Badge tone={expired ? 'warn' : 'info'}>
                {expired ? t('claims.expired') : t('claims.held')}
              </Badge>
            </p>
            <p className="text-muted">
              {holder}
              {expiresAt && (
                <>
                  {' '}
                  · {expired ? t('claims.expired-inline') : t('claims.expires')}{' '}
                  <RelativeTime time={expiresAt} />
                </>
              )}
            </p>
          </li>
        ))}
      </ShortList>
    </Section>
  );
}
