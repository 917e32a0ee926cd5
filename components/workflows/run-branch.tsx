import { Code } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { KeptFolder } from './kept-folder';

const reasons = {
  secret: t('branch.left-out-secret'),
  link: t('branch.left-out-link'),
  repository: t('branch.left-out-repository'),
  submodule: t('branch.left-out-submodule'),
};

/** The work of a run that its diff does not show. */
export function BranchNotices({ run: { keptFolders, leftOut, otherBranches } }: { run: RunView }) {
  return (
    <>
      {keptFolders.map((kept) => (
        <Section key={kept.folder} title={t('folders.run-title')}>
          <KeptFolder kept={kept} />
        </Section>
      ))}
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
    </>
  );
}
