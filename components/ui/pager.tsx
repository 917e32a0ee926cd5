import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect } from 'react';
import { setOffset } from '@/lib/client/use-offset';
import { t } from '@/lib/client/words';
import type { Page } from '@/lib/contract/common';
import { Button } from './button';

interface Props {
  page: Page & { exact?: boolean };
  /** By default the place is kept in the URL, where `usePagedView` reads it. */
  onOffset?(offset: number): void;
  labels?: [string, string];
}

/** The labels of a list that is not in order of time. */
export const PREVIOUS_NEXT: [string, string] = [t('ui.previous'), t('ui.next')];

/** The foot of a paged list. It is absent when one page holds everything. */
export function Pager({ page, onOffset = setOffset, labels }: Props) {
  const { offset, limit, total } = page;
  const [back, forward] = labels ?? [t('ui.newer'), t('ui.older')];
  const lastOffset = Math.max(0, Math.ceil(total / limit) - 1) * limit;
  // A list can shrink under its reader, and an address can name a page that is gone.
  useEffect(() => {
    if (offset > 0 && offset >= total) onOffset(lastOffset);
  }, [offset, total, lastOffset, onOffset]);
  if (offset >= total || (offset === 0 && total <= limit)) return null;
  const [first, last] = [offset + 1, Math.min(total, offset + limit)];
  return (
    <nav aria-label={t('ui.pages')} className="flex items-center gap-2 border-t px-4 py-2">
      <span className="mr-auto text-xs text-muted tabular-nums">
        {page.exact === false
          ? t('ui.page-range-uncounted', { first, last })
          : t('ui.page-range', { first, last, total })}
      </span>
      <Button
        data-repeatable
        size="sm"
        icon={ChevronLeft}
        disabled={offset === 0}
        onClick={() => onOffset(Math.max(0, offset - limit))}
      >
        {back}
      </Button>
      <Button
        data-repeatable
        size="sm"
        disabled={offset + limit >= total}
        onClick={() => onOffset(offset + limit)}
      >
        {forward} <ChevronRight aria-hidden className="size-3.5" />
      </Button>
    </nav>
  );
}
