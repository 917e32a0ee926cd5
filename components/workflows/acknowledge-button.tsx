import { Button, type ButtonProps } from '@/components/ui/button';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { Action } from '@/lib/contract/write';

type Props = ButtonProps & { question: InteractionView; send(action: Action): void };

/** Saying that one has seen a question matters only while its time runs out. */
export function AcknowledgeButton({ question, send, ...button }: Props) {
  const { id, token, deadline, status } = question;
  if (!deadline || status === 'ACKNOWLEDGED') return null;
  const acknowledge = () => send({ type: 'interaction.acknowledge', id, token });
  return (
    <Button
      variant="ghost"
      title={t('workflows.acknowledge-hint')}
      onClick={acknowledge}
      {...button}
    >
      {t('workflows.acknowledge')}
    </Button>
  );
}
