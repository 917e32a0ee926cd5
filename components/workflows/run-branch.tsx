import { CommandLine } from '@/components/ui/command-line';
import { Code } from '@/components/ui/code';
import { Details } from '@/components/ui/details';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { ChangedFiles } from './changed-files';
import { KeptFolder } from './kept-folder';
import { isLive } from './status';

const reasons = {
  secret: t('branch.left-out-secret'),
  link: t('branch.left-out-link'),
  repository: t('branch.left-out-repository'),
  submodule: t('branch.left-out-submodule'),
};

/** Where a run's work is: on its branch, and in the folders that are kept. */
export function RunBranch({ run }: { run: RunView }) {
  return (
    <>
      {run.keptFolders.map((kept) => (
        <Section key={kept.folder} title={t('folders.run-title')}>
          <KeptFolder kept={kept} />
        </Section>
      ))}
      {run.branch && <Branch run={run} branch={run.branch} />}
    </>
  );
}

function Branch({ run, branch }: { run: RunView; branch: string }) {
  const { id, status, branchState: state, mergeCommand, leftOut, otherBranches } = run;
  return (
    <Section title={t('workflows.branch')}>
      <div className="grid grid-cols-1 gap-3 text-sm">
        <p>
          {state && state !== 'open'
            ? rich('branch.no-merge', { code: <Code />, branch, state })
            : rich('workflows.branch-hint', { code: <Code />, branch })}
          {mergeCommand &&
            (isLive(status) ? t('workflows.merge-after-end-hint') : t('workflows.to-merge-it'))}
        </p>
        {mergeCommand && (
          <CommandLine command={mergeCommand} label={t('workflows.copy-merge-command')} />
        )}
        {leftOut.length > 0 && (
          <Notice tone="warn" title={t('branch.left-out-title')}>
            <ul className="max-h-48 overflow-y-auto" tabIndex={0}>
              {leftOut.map(({ path, reason }) => (
                <li key={path}>
                  <Code>{path}</Code> <span className="text-muted">{reasons[reason]}</span>
                </li>
              ))}
            </ul>
          </Notice>
        )}
        {otherBranches.length > 0 && (
          <Notice title={t('branch.other-branches-title')}>
            {otherBranches.map((name) => (
              <p key={name}>
                <Code>{name}</Code>
              </p>
            ))}
          </Notice>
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
          <p className="text-muted">{t('branch.no-diff')}</p>
        )
      }
    </ViewBoundary>
  );
}
