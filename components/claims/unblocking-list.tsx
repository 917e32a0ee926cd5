import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Pager } from '@/components/ui/pager';
import { groupBy } from '@/lib/base/lists';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { HolderView, Waits } from '@/lib/contract/views/waits';
import { reviewRelease } from './review-release';
import { waitSentence } from './wait-sentence';

interface RowProps {
  id: string;
  story: string | null;
  badge: ReactNode;
  lines: string[];
  children?: ReactNode;
}

function Row({ id, story, badge, lines, children }: RowProps) {
  return (
    <li className="flex items-center gap-3 px-4 py-2">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2">
          <AppLink
            href={`/state?claim=${encodeURIComponent(id)}`}
            className="text-sm font-medium hover:underline"
          >
            {story ?? id}
          </AppLink>
          {badge}
        </p>
        {lines.map((line) => (
          <p key={line} className="text-xs text-muted">
            {line}
          </p>
        ))}
      </div>
      {children}
    </li>
  );
}

function AbandonedRow({ id, story, standing, locks }: HolderView) {
  const canWrite = useCanWrite();
  const isStale = standing === 'stale';
  return (
    <Row
      id={id}
      story={story}
      badge={<Badge tone="warn">{isStale ? t('claims.stale') : t('claims.left-a-lock')}</Badge>}
      lines={[
        isStale ? t('claims.stale-explanation', { id }) : t('claims.has-ended', { id }),
        ...locks.map((path) => t('claims.it-locks', { path })),
      ]}
    >
      <Button
        size="sm"
        icon={LockOpen}
        aria-label={t('claims.release-named', { id })}
        disabled={!canWrite}
        onClick={() => reviewRelease(id)}
      >
        {t('claims.release')}
      </Button>
    </Row>
  );
}

export default function UnblockingList({
  view,
  onOffset,
}: {
  view: Waits;
  onOffset(offset: number): void;
}) {
  const releasable = view.abandoned.filter(({ canRelease }) => canRelease);
  return (
    <div className="not-last:border-b">
      <ul aria-label={t('claims.attention-title')} className="divide-y">
        {[...groupBy(view.waits, ({ claim }) => claim)].map(([id, waits]) => (
          <Row
            key={id}
            id={id}
            story={waits[0]?.story ?? null}
            badge={<Badge tone="danger">{t('claims.held-up')}</Badge>}
            lines={waits.map(waitSentence)}
          />
        ))}
        {releasable.map((holder) => (
          <AbandonedRow key={holder.id} {...holder} />
        ))}
      </ul>
      <Pager
        page={view.page}
        onOffset={onOffset}
        labels={[t('claims.previous'), t('claims.next')]}
      />
    </div>
  );
}
