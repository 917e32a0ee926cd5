import { Dialog } from '@/components/ui/dialog';
import { t } from '@/lib/client/words';
import { ConnectClaudeCode } from './connect-claude-code';
import { ConnectClient } from './connect-client';

export default function ConnectDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog
      title={t('shell.connect-an-agent')}
      description={t('shell.connect-subtitle')}
      onClose={onClose}
    >
      <h3 className="mb-1 font-medium">Claude Code</h3>
      <ConnectClaudeCode />
      <h3 className="mt-5 mb-2 border-t pt-4 font-medium">{t('shell.connect-other-client')}</h3>
      <ConnectClient />
    </Dialog>
  );
}
