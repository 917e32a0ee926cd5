import { Repeat } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { useDecision } from '@/components/write/use-decision';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { showRun } from './show-run';

export function RunAgain({ run }: { run: RunView }) {
  const { send, disabled } = useDecision();
  if (!run.canRepeat) return null;
  async function repeat() {
    const result = await send({ type: 'run.again', run: run.id });
    if (result.ok) showRun(result.run);
  }
  return (
    <Button icon={Repeat} disabled={disabled} onClick={repeat}>
      {t('workflows.run-again')}
    </Button>
  );
}
