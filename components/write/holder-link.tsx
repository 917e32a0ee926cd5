import { ButtonLink } from '@/components/ui/app-link';
import { releaseHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';

/** Goes with a write that was refused by a lock. */
export function HolderLink({ holder, onClick }: { holder: string; onClick?(): void }) {
  return (
    <ButtonLink href={releaseHref(holder)} onClick={onClick} size="sm">
      {t('write.see-who-holds')}
    </ButtonLink>
  );
}
