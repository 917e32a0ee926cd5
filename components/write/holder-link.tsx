import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { t } from '@/lib/client/words';

/** The review of releasing a claim, or the reason why it cannot be released. */
export const releaseHref = (id: string) => `/today?release=${encodeURIComponent(id)}`;

/** Goes with a write that was refused by a lock. */
export function HolderLink({ holder, onClick }: { holder: string; onClick?(): void }) {
  return (
    <AppLink href={releaseHref(holder)} className={buttonClass({ size: 'sm' })} onClick={onClick}>
      {t('write.see-who-holds')}
    </AppLink>
  );
}
