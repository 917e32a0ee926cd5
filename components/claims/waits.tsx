import { ButtonLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { releaseHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { ShortList } from './short-list';

/** Brain State only reads, so a release is a link to Today. */
export default function WaitsSection() {
  const { data } = useView('waits');
  const releasable = data?.abandoned.filter(({ canRelease }) => canRelease) ?? [];
  if (!data || data.waits.length + releasable.length === 0) return null;
  return (
    <Section flush title={t('claims.waiting-and-stale')}>
      <ShortList empty={null}>
        {[
          ...data.waits.map((wait) => <li key={`${wait.claim} ${wait.holder.id}`}>{wait.text}</li>),
          ...releasable.map(({ id, standing }) => (
            <li key={id} className="grid-cols-[minmax(0,1fr)_auto] items-center">
              {standing === 'stale'
                ? t('claims.is-stale', { id })
                : t('claims.ended-with-lock', { id })}
              <ButtonLink href={releaseHref(id)} size="sm">
                {t('claims.release-in-today')}
              </ButtonLink>
            </li>
          )),
        ]}
      </ShortList>
    </Section>
  );
}
