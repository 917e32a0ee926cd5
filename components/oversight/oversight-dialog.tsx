import { Dialog } from '@/components/ui/dialog';
import { t } from '@/lib/client/words';
import OversightEditor from './oversight-editor';

export default function OversightDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog
      title={t('oversight.approvals')}
      description={t('oversight.subtitle')}
      onClose={onClose}
    >
      <OversightEditor />
    </Dialog>
  );
}
