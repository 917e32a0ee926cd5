import { OctagonX } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { Banner } from './banner';

export function HaltedBanner({ cause }: { cause?: string | null }) {
  const onHealth = usePathname() === '/health';
  if (!cause) return null;
  return (
    <Banner
      label="Halted"
      tone="danger"
      icon={OctagonX}
      actions={
        !onHealth && (
          <AppLink href="/health" className={buttonClass({ size: 'sm' })}>
            Open Health
          </AppLink>
        )
      }
    >
      <span role="alert" className="wrap-anywhere">
        <strong className="font-semibold">Halted, so every panel is read-only.</strong> {cause}
      </span>
    </Banner>
  );
}
