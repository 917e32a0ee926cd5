import { Dialog } from '@/components/ui/dialog';
import { ConnectClaudeCode } from './connect-claude-code';
import { ConnectClient } from './connect-client';

export default function ConnectDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog
      title="Connect an agent"
      description="Give Claude Code, or any other MCP client, the tools of this brain."
      onClose={onClose}
    >
      <h3 className="mb-1 font-medium">Claude Code</h3>
      <ConnectClaudeCode />
      <h3 className="mt-5 mb-2 border-t pt-4 font-medium">Another client, or another machine</h3>
      <ConnectClient />
    </Dialog>
  );
}
