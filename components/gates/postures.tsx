import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { Section } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { Gates } from '@/lib/contract/views/gates';

function PostureCard({ id, sessions, kernelWrite, active }: Gates['postures'][number]) {
  return (
    <Section
      title={id}
      className={active ? 'border-accent/50' : undefined}
      actions={active && <Badge tone="accent">{t('gates.this-machine')}</Badge>}
    >
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-6 gap-y-2.5 text-sm">
        <dt className="text-xs text-muted">{t('gates.sessions')}</dt>
        <dd className="flex flex-wrap gap-1.5">
          {sessions === '*'
            ? t('gates.all')
            : sessions.map((name) => <Code key={name}>{name}</Code>)}
          {sessions.length === 0 && t('gates.none')}
        </dd>
        <dt className="text-xs text-muted">{t('gates.kernel')}</dt>
        <dd>{kernelWrite ? t('gates.posture-may-change') : t('gates.read-only')}</dd>
      </dl>
    </Section>
  );
}

export function Postures({ postures }: Pick<Gates, 'postures'>) {
  const isOwner = useView('overview').data?.view === 'owner';
  return (
    <>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(16rem,1fr))] gap-4">
        {postures.map((posture) => (
          <PostureCard key={posture.id} {...posture} />
        ))}
      </div>
      <p className="text-sm text-muted">
        {t('gates.postures-hint')}
        {isOwner && <> {rich('gates.posture-change-hint', { code: <Code /> })}</>}
      </p>
    </>
  );
}
