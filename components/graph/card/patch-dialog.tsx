import clsx from 'clsx';
import { Download } from 'lucide-react';
import { Button, buttonClass } from '@/components/ui/button';
import { CommandLine } from '@/components/ui/command-line';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import type { RoutePatch } from '@/lib/contract/views/agents';

export interface Ends {
  from: string;
  to: string;
}

const FILE_NAME = 'route.patch';

function lineLook(line: string): string | undefined {
  if (/^(--- |\+\+\+ |@@)/.test(line)) return 'text-muted';
  return line.startsWith('+') ? 'bg-ok/12' : line.startsWith('-') ? 'bg-danger/12' : undefined;
}

function Patch({ patch }: { patch: string }) {
  return (
    <>
      <div className="relative rounded-md border bg-canvas">
        <pre
          role="group"
          aria-label="Patch"
          tabIndex={0}
          className="overflow-x-auto py-2 font-mono text-xs leading-5"
        >
          {patch.split(/(?<=\n)/).map((line, index) => (
            <span key={index} className={clsx('block w-max min-w-full px-3', lineLook(line))}>
              {line}
            </span>
          ))}
        </pre>
        <div className="absolute top-1 right-1">
          <CopyButton text={patch} label="Copy the patch" />
        </div>
      </div>
      <p>{`Or save the patch as ${FILE_NAME} in the brain’s folder, and run this there:`}</p>
      <CommandLine command={`git apply ${FILE_NAME}`} label="Copy the command" />
    </>
  );
}

function Steps({ additions, patch }: RoutePatch) {
  return (
    <div className="grid grid-cols-1 gap-3 text-[0.8125rem]">
      <ul className="list-disc pl-5 wrap-anywhere">
        {additions.map(({ path, key, name }) => (
          <li key={key}>{`In ${path}, add ${name} to ${key}.`}</li>
        ))}
      </ul>
      {patch ? (
        <Patch patch={patch} />
      ) : (
        <Notice>
          Cosmos cannot quote these lines as they are on disk, so there is no patch. Add the names
          in an editor, and keep the rest of each list.
        </Notice>
      )}
      <p className="text-xs text-muted">The route is drawn as soon as the files allow it.</p>
    </div>
  );
}

/** It follows the files, so it says when the change has arrived. */
export function PatchDialog({ from, to, onClose }: Ends & { onClose(): void }) {
  const view = useView('route-patch', { from, to });
  const patch = view.data?.patch;
  return (
    <Dialog
      title={`Connect ${from} → ${to}`}
      description="Cosmos never changes a protocol, so this change is made on disk."
      onClose={onClose}
      footer={
        <>
          {patch && (
            <a
              download={FILE_NAME}
              href={`data:text/x-diff;charset=utf-8,${encodeURIComponent(patch)}`}
              className={buttonClass()}
            >
              <Download aria-hidden className="size-3.5" />
              Download the patch
            </a>
          )}
          <Button onClick={onClose}>Done</Button>
        </>
      }
    >
      <div aria-live="polite">
        <ViewBoundary view={view} label="the patch">
          {(data) =>
            data.additions.length > 0 ? (
              <Steps {...data} />
            ) : (
              <Notice tone="ok">{`Both ends now allow the route from ${from} to ${to}.`}</Notice>
            )
          }
        </ViewBoundary>
      </div>
    </Dialog>
  );
}
