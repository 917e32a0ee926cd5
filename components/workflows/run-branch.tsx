import { CommandLine } from '@/components/ui/command-line';
import { Code } from '@/components/ui/code';
import { Details } from '@/components/ui/details';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import type { RunView } from '@/lib/contract/views/workflows';
import { ChangedFiles } from './changed-files';
import { isLive } from './status';

export function RunBranch({ run: { id, status, branch, mergeCommand } }: { run: RunView }) {
  if (!branch) return null;
  return (
    <Section title="Branch">
      <div className="grid grid-cols-1 gap-3 text-[0.8125rem]">
        <p>
          The work is on <Code>{branch}</Code>. Cosmos neither merges nor pushes it.
          {mergeCommand &&
            (isLive(status) ? ' To merge it once the run has ended:' : ' To merge it:')}
        </p>
        {mergeCommand && <CommandLine command={mergeCommand} label="Copy the merge command" />}
        <Details label="Changed files">
          <LatestChanges run={id} />
        </Details>
      </div>
    </Section>
  );
}

function LatestChanges({ run }: { run: string }) {
  return (
    <ViewBoundary view={useView('changes/{id}', { id: run })} label="the diff">
      {({ changes }) =>
        changes ? (
          <ChangedFiles changes={changes} />
        ) : (
          <p className="text-muted">The diff shows once a step has returned its result.</p>
        )
      }
    </ViewBoundary>
  );
}
