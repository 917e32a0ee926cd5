import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/figures';
import { ProgressBar } from '@/components/ui/progress-bar';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';

const megabytes = (bytes: number) => formatCount(Math.ceil(bytes / 1e6));

export function IndexingProgress({ doneBytes, totalBytes }: NonNullable<Live['progress']>) {
  const percent = totalBytes > 0 ? Math.min(100, Math.floor((100 * doneBytes) / totalBytes)) : 0;
  return (
    <Card className="grid gap-2 px-4 py-3">
      <p className="flex flex-wrap gap-x-2 text-sm">
        <span className="font-medium">{t('live.reading-transcripts')}</span>
        <span className="text-muted">{t('live.still-reading')}</span>
        {totalBytes > 0 && (
          <span className="ml-auto text-muted tabular-nums">
            {t('live.of-mb', {
              doneBytes: megabytes(doneBytes),
              totalBytes: megabytes(totalBytes),
            })}
          </span>
        )}
      </p>
      <ProgressBar
        role="progressbar"
        aria-label={t('live.transcripts-read')}
        percent={percent}
        className="h-1"
      />
    </Card>
  );
}
