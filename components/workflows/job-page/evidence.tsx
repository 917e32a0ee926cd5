import { FolderOpen, RotateCcw } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { Findings } from './findings';
import { useChore } from './use-chore';

export function Evidence({ run }: { run: RunView }) {
  const { send, disabled } = useChore();
  const { id, landing } = run;
  if (!landing) return null;
  const { canCheck, checked, folder, busy } = landing;
  return (
    <Section
      flush
      title={t('job-page.evidence')}
      actions={
        canCheck && (
          <Button
            size="sm"
            icon={RotateCcw}
            className="text-ink"
            disabled={disabled}
            onClick={() => send({ type: 'run.check', run: id })}
          >
            {checked === 'unchecked' ? t('job-page.take-edits') : t('job-page.check-again')}
          </Button>
        )
      }
    >
      <Findings run={run} />
      {folder && (canCheck || busy === 'check') && (
        <p className="flex items-center gap-2.5 border-t py-0.5 pr-2 pl-4 text-xs text-muted">
          <FolderOpen aria-hidden className="size-4 shrink-0" />
          <span className="shrink-0">{t('job-page.folder')}</span>
          <code title={folder} className="min-w-0 flex-1 truncate font-mono">
            {folder}
          </code>
          <CopyButton text={folder} label={t('job-page.copy-folder')} />
        </p>
      )}
    </Section>
  );
}
