import clsx from 'clsx';
import { Download } from 'lucide-react';
import { Button, buttonClass } from '@/components/ui/button';
import { CommandLine } from '@/components/ui/command-line';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { RoutePatch } from '@/lib/contract/views/agents';

export interface Ends {
  from: string;
  to: string;
}

const FILE_NAME = 'route.patch';
// In English: a command.
const APPLY = `git apply ${FILE_NAME}`;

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
          aria-label={t('graph.patch')}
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
          <CopyButton text={patch} label={t('graph.copy-the-patch')} />
        </div>
      </div>
      <p>{t('graph.patch-apply-hint', { fileName: FILE_NAME })}</p>
      <CommandLine command={APPLY} label={t('graph.copy-the-command')} />
    </>
  );
}

function Steps({ additions, patch }: RoutePatch) {
  return (
    <div className="grid grid-cols-1 gap-3 text-sm">
      <ul className="list-disc pl-5 wrap-anywhere">
        {additions.map(({ path, key, name }) => (
          <li key={key}>{t('graph.patch-addition', { path, name, key })}</li>
        ))}
      </ul>
      {patch ? <Patch patch={patch} /> : <Notice>{t('graph.patch-unavailable')}</Notice>}
      <p className="text-xs text-muted">{t('graph.patch-waiting')}</p>
    </div>
  );
}

/** It follows the files, so it says when the change has arrived. */
export function PatchDialog({ from, to, onClose }: Ends & { onClose(): void }) {
  const view = useView('route-patch', { from, to });
  const patch = view.data?.patch;
  return (
    <Dialog
      title={t('graph.connect-pair', { from, to })}
      description={t('graph.patch-hint')}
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
              {t('graph.download-the-patch')}
            </a>
          )}
          <Button onClick={onClose}>{t('graph.done')}</Button>
        </>
      }
    >
      <div aria-live="polite">
        <ViewBoundary view={view} label={t('graph.the-patch')}>
          {(data) =>
            data.additions.length > 0 ? (
              <Steps {...data} />
            ) : (
              <Notice tone="ok">{t('graph.route-now-allowed', { from, to })}</Notice>
            )
          }
        </ViewBoundary>
      </div>
    </Dialog>
  );
}
