import { KeyRound } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';

const titles = { revoked: 'This link was revoked', 'signed-out': 'You are signed out' };

export function SignedOut({ reason }: { reason: keyof typeof titles }) {
  return (
    <main className="grid h-dvh place-items-center">
      <div role="alert">
        <EmptyState
          icon={KeyRound}
          title={titles[reason]}
          action={<Button onClick={() => window.location.reload()}>Try again</Button>}
        >
          Open a link that Cosmos printed when it started, or ask the brain’s owner for a new one
          from <Code>cosmos link create</Code>.
        </EmptyState>
      </div>
    </main>
  );
}
