import { CommandLine } from '@/components/ui/command-line';
import { Code } from '@/components/ui/code';
import { Details } from '@/components/ui/details';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { ChangedFiles } from './changed-files';
import { isLive } from './status';

export function RunBranch({ run: { id, status, branch, mergeCommand } }: { run: RunView }) {
  if (!branch) return null;
  return (
    <Section title={t('workflows.branch')}>
      <div className="grid grid-cols-1 gap-3 text-sm">
        <p>
          {rich('workflows.work-cosmos-neither-merges', {
            code: <Code />,
            branch,
          })}
          {mergeCommand &&
            (isLive(status) ? t('workflows.merge-once-run-ended') : t('workflows.to-merge-it'))}
        </p>
        {mergeCommand && (
          <CommandLine command={mergeCommand} label={t('workflows.copy-merge-command')} />
        )}
        <Details label={t('workflows.changed-files')}>
          <LatestChanges run={id} />
        </Details>
      </div>
    </Section>
  );
}

function LatestChanges({ run }: { run: string }) {
  return (
    <ViewBoundary view={useView('changes/{id}', { id: run })} label={t('workflows.the-diff')}>
      {({ changes }) =>
        changes ? (
          <ChangedFiles changes={changes} />
        ) : (
          <p className="text-muted">{t('workflows.diff-shows-once-step')}</p>
        )
      }
    </ViewBoundary>
  );
}
