import clsx from 'clsx';
import { ChevronDown, ChevronRight, File, FileText } from 'lucide-react';
import { memo, useState } from 'react';
import { formatCount } from '@/components/ui/figures';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { NoteLink } from './note-link';

const PAGE = 100;
const rowClass =
  'flex h-7 w-full items-center gap-1.5 rounded px-1.5 text-left text-sm -outline-offset-2 hover:bg-raised';

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' });

interface Props {
  path: string;
  /** The open note, if it is at or under `path`. */
  current: string | undefined;
}

const FileRow = memo(function FileRow({ path, current }: Props) {
  const Icon = /\.md$/i.test(path) ? FileText : File;
  return (
    <li>
      <NoteLink
        path={path}
        title={path}
        ref={current ? reveal : undefined}
        aria-current={current ? 'page' : undefined}
        className={clsx(rowClass, current && 'bg-raised font-medium')}
      >
        <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
        <span className="truncate">{nameOf(path).replace(/\.md$/i, '')}</span>
      </NoteLink>
    </li>
  );
});

const FolderRow = memo(function FolderRow({ path, current, files }: Props & { files: number }) {
  const [state, setState] = useState({ open: !!current, current });
  if (current !== state.current) setState({ open: state.open || !!current, current });
  const Chevron = state.open ? ChevronDown : ChevronRight;
  return (
    <li>
      <button
        type="button"
        aria-expanded={state.open}
        className={rowClass}
        onClick={() => setState({ open: !state.open, current })}
      >
        <Chevron aria-hidden className="size-3.5 shrink-0 text-muted" />
        <span className="flex-1 truncate">{nameOf(path)}</span>
        <span className="text-xs text-muted tabular-nums">{formatCount(files)}</span>
      </button>
      {state.open && (
        <div className="ml-3 border-l pl-1">
          <NoteTree path={path} current={current} />
        </div>
      )}
    </li>
  );
});

/** A folder is asked for when it is opened, a page at a time, so its size makes no difference. */
export function NoteTree({ path, current }: Props) {
  const [shown, setShown] = useState(1);
  return (
    <ul>
      {Array.from({ length: shown }, (_, page) => (
        <Rows
          key={page}
          path={path}
          current={current}
          offset={page * PAGE}
          onMore={page === shown - 1 ? () => setShown(shown + 1) : undefined}
        />
      ))}
    </ul>
  );
}

function Rows({ path, current, offset, onMore }: Props & { offset: number; onMore?(): void }) {
  const view = useView('notes', { folder: path, offset, limit: PAGE });
  if (!view.data) {
    return (
      <li>
        {(view.error || path === '') && (
          <ViewBoundary view={view} label={t('notes.the-notes')}>
            {() => null}
          </ViewBoundary>
        )}
      </li>
    );
  }
  const { entries, page } = view.data;
  const within = (entry: string) =>
    `${current}/`.normalize().startsWith(`${entry.normalize()}/`) ? current : undefined;
  const left = page.total - offset - PAGE;
  return (
    <>
      {entries.map(({ path: entry, files }) =>
        files === undefined ? (
          <FileRow key={entry} path={entry} current={within(entry)} />
        ) : (
          <FolderRow key={entry} path={entry} current={within(entry)} files={files} />
        ),
      )}
      {onMore && left > 0 && (
        <li>
          <button type="button" className={clsx(rowClass, 'text-accent')} onClick={onMore}>
            {t('notes.show-more-count', { left })}
          </button>
        </li>
      )}
    </>
  );
}
