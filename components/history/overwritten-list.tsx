import { FileWarning } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { changeHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Overwritten } from '@/lib/contract/views/history';

const MOST_NAMED = 3;

export function OverwrittenButtons({ path }: { path: string }) {
  const reapply = () =>
    reviewWrite({
      title: t('history.reapply'),
      confirmLabel: t('history.apply-again'),
      request: { action: { type: 'history.reapply', path } },
    });
  const dismiss = () =>
    reviewWrite({
      title: t('history.dismiss-overwritten'),
      confirmLabel: t('history.let-them-go'),
      warning: t('history.dismiss-overwritten-hint', { path }),
      request: { action: { type: 'history.dismiss', path } },
    });
  return (
    <>
      <Button size="sm" variant="ghost" onClick={dismiss}>
        {t('history.let-go')}
      </Button>
      <Button size="sm" onClick={reapply}>
        {t('history.apply-again')}
      </Button>
    </>
  );
}

function OverwrittenFile({ path, deleted, changes }: Overwritten) {
  const canWrite = useCanWrite();
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-4 py-2.5 text-sm">
      <FileWarning aria-hidden className="mt-0.5 size-4 shrink-0 text-warn" />
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <p>
          {deleted
            ? t('history.deleted-with-edits', { path })
            : t('history.overwritten-notice', { path })}
        </p>
        {changes.slice(-MOST_NAMED).map(({ id, summary }) => (
          <AppLink
            key={id}
            href={changeHref(id)}
            className="block w-fit py-1 text-xs text-muted hover:text-ink hover:underline"
          >
            {summary}
          </AppLink>
        ))}
      </div>
      {canWrite && (
        <div className="flex gap-2">
          <OverwrittenButtons path={path} />
        </div>
      )}
    </li>
  );
}

export function OverwrittenList({ files }: { files: Overwritten[] }) {
  return (
    <ul aria-label={t('history.overwritten-edits')} className="divide-y">
      {files.map((file) => (
        <OverwrittenFile key={file.path} {...file} />
      ))}
    </ul>
  );
}
