import { Plug } from 'lucide-react';
import { hasSettings } from '@/components/ui/in-settings';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { toolClass } from './tool-class';

/** The shell shows the dialog on any page that has `?connect=1`. */
export const openConnectDialog = () => setQueryParams({ connect: '1' });

export function ConnectButton({ overview, onOpen }: { overview?: Overview; onOpen?(): void }) {
  if (!hasSettings(overview)) return null;
  function open() {
    onOpen?.();
    openConnectDialog();
  }
  return (
    <button type="button" title={t('shell.connect-an-agent')} className={toolClass} onClick={open}>
      <Plug aria-hidden className="size-3.5" />
      <span className="lg:sr-only">{t('shell.connect-an-agent')}</span>
    </button>
  );
}
