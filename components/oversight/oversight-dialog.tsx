import { Dialog } from '@/components/ui/dialog';
import OversightEditor from './oversight-editor';

export default function OversightDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog
      title="Approvals"
      description="Which steps wait for a person, and who is asked. Silence never approves."
      onClose={onClose}
    >
      <OversightEditor />
    </Dialog>
  );
}
