import { Bot } from 'lucide-react';
import type { ButtonProps } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog-button';
import { lazyDialog } from '@/components/ui/lazy';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

const GiveAnywhere = lazyDialog(() => import('@/components/projects/give-anywhere'));

type Props = ButtonProps & { agent?: string };

/** Opens the form of a job, with that agent chosen. A link that only reads gets no button. */
export function GiveJobButton({ agent, children, ...button }: Props) {
  if (useView('overview').data?.readOnly !== false) return null;
  return (
    <DialogButton
      size="sm"
      icon={Bot}
      {...button}
      dialog={(close) => <GiveAnywhere agent={agent} onClose={close} />}
    >
      {children ?? (agent ? t('graph.give-it-a-job') : t('graph.give-a-job'))}
    </DialogButton>
  );
}
