import { FileWarning } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { useCanWrite } from '@/lib/client/write';
import type { Overwritten } from '@/lib/contract/views/history';

const MOST_NAMED = 3;

function OverwrittenFile({ path, deleted, changes }: Overwritten) {
  const canWrite = useCanWrite();
  const reapply = () =>
    reviewWrite({
      title: 'Apply your edits again',
      confirmLabel: 'Apply again',
      request: { action: { type: 'history.reapply', path } },
    });
  const dismiss = () =>
    reviewWrite({
      title: 'Let your edits go',
      confirmLabel: 'Let them go',
      warning: `${path} stays as it is now, and Cosmos stops offering to apply your edits again.`,
      request: { action: { type: 'history.dismiss', path } },
    });
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-4 py-2.5 text-[0.8125rem]">
      <FileWarning aria-hidden className="mt-0.5 size-4 shrink-0 text-warn" />
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <p>
          {deleted
            ? `${path} was deleted outside Cosmos, with what you edited here.`
            : `A change outside Cosmos wiped out what you edited in ${path}.`}
        </p>
        {changes.slice(-MOST_NAMED).map(({ id, summary }) => (
          <AppLink
            key={id}
            href={`/history?change=${encodeURIComponent(id)}`}
            className="block w-fit py-1 text-xs text-muted hover:text-ink hover:underline"
          >
            {summary}
          </AppLink>
        ))}
      </div>
      {canWrite && (
        <div className="flex gap-2">
          <Button size="sm" variant="ghost" onClick={dismiss}>
            Let go
          </Button>
          <Button size="sm" onClick={reapply}>
            Apply again
          </Button>
        </div>
      )}
    </li>
  );
}

export function OverwrittenList({ files }: { files: Overwritten[] }) {
  return (
    <ul aria-label="Overwritten edits" className="divide-y">
      {files.map((file) => (
        <OverwrittenFile key={file.path} {...file} />
      ))}
    </ul>
  );
}
