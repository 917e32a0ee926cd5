import { OctagonX } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { t } from '@/lib/client/words';
import { Banner } from './banner';

export function HaltedBanner({ cause }: { cause?: string | null }) {
  const onHealth = usePathname() === '/health';
  if (!cause) return null;
  return (
    <Banner
      label={t('shell.halted')}
      tone="danger"
      icon={OctagonX}
      actions={
        !onHealth && (
          <AppLink href="/health" className={buttonClass({ size: 'sm' })}>
            {t('shell.open-health')}
          </AppLink>
        )
      }
    >
      <span role="alert" className="wrap-anywhere">
        <strong className="font-semibold">{t('shell.halted-banner')}</strong> {cause}
      </span>
    </Banner>
  );
}
