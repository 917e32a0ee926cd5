import { KeyRound } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { rich, t } from '@/lib/client/words';

const titles = { revoked: t('shell.link-revoked'), 'signed-out': t('shell.signed-out-title') };

export function SignedOut({ reason }: { reason: keyof typeof titles }) {
  return (
    <main className="grid h-dvh place-items-center">
      <div role="alert">
        <EmptyState
          icon={KeyRound}
          title={titles[reason]}
          action={<Button onClick={() => window.location.reload()}>{t('shell.try-again')}</Button>}
        >
          {rich('shell.link-revoked-hint', { code: <Code /> })}
        </EmptyState>
      </div>
    </main>
  );
}
