import { OctagonX } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { ButtonLink } from '@/components/ui/app-link';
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
          <ButtonLink href="/health" size="sm">
            {t('shell.open-health')}
          </ButtonLink>
        )
      }
    >
      <span role="alert" className="wrap-anywhere">
        <strong className="font-semibold">{t('shell.halted-banner')}</strong> {cause}
      </span>
    </Banner>
  );
}
