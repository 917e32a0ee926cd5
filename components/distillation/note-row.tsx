import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Distillation } from '@/lib/contract/views/distillation';

export function NoteRow({ note }: { note: Distillation['notes'][number] }) {
  const { path, title, at, items } = note;
  const [selected, select] = useQueryParam('note');
  const open = selected === path;
  const file = useView('files/{path}', open ? { path } : null);
  return (
    <li className="text-sm">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => select(open ? null : path)}
        className="flex w-full items-center gap-2 px-4 py-2.5 text-left -outline-offset-2 hover:bg-raised"
      >
        <ChevronRight
          aria-hidden
          className={clsx('size-3.5 shrink-0 text-muted', open && 'rotate-90')}
        />
        <span className="truncate font-medium">{title}</span>
        <span className="ml-auto shrink-0 text-xs text-muted tabular-nums">
          {t('distillation.item', { items })} · <RelativeTime time={at} />
        </span>
      </button>
      {open && (
        <ViewBoundary view={file} label={t('distillation.the-note')}>
          {({ content }) => (
            <div className="px-4 pt-1 pb-4 sm:pl-9.5">
              <Markdown>{content.replace(`\n# ${title}\n`, '\n')}</Markdown>
              <p className="mt-3 font-mono text-xs wrap-anywhere text-muted">{path}</p>
            </div>
          )}
        </ViewBoundary>
      )}
    </li>
  );
}
