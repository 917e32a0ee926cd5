import clsx from 'clsx';
import type { ViewError } from '@/lib/client/stores';
import { t } from '@/lib/client/words';
import type { Row } from './rows';
import { useRems } from './use-rems';
import { rowHeights, WallRow, type RowSize } from './wall-row';

/** The heading, the padding and the border, in rem. */
const FRAME = 3.5;

interface Props {
  title: string;
  /** Undefined until the view has loaded, which must not read as "nothing". */
  rows: Row[] | undefined;
  error?: ViewError;
  /** When the view holds only some of the rows. */
  total?: number;
  size?: RowSize;
  empty: string;
  now: number;
  /** A feed has no end, so neither a count nor a "more". */
  feed?: boolean;
  urgent?: boolean;
  className?: string;
}

const countOf = (rows: Row[]) => rows.reduce((sum, { count = 1 }) => sum + count, 0);

/** Asks for the room of all its rows, shows those that fit, and counts the rest. */
export function WallList(props: Props) {
  const { title, rows, error, size = 'medium', empty, now, feed, urgent, className } = props;
  const [measure, { height }] = useRems();
  const rowHeight = rowHeights[size];
  const shown = rows?.slice(0, Math.floor(height / rowHeight + 0.001)) ?? [];
  const total = props.total ?? countOf(rows ?? []);
  const more = total - countOf(shown);
  const heightOf = (count: number) => `${FRAME + Math.max(1, count) * rowHeight}rem`;
  const length = rows?.length ?? 0;

  return (
    <section
      aria-label={title}
      style={{
        flexBasis: heightOf(feed ? 4 : Math.min(length, urgent ? 4 : 8)),
        minHeight: heightOf(1),
      }}
      className={clsx(
        'flex flex-col rounded-xl border px-4',
        urgent ? 'border-warn/60 bg-warn/8' : 'bg-surface',
        className,
      )}
    >
      <div className="flex h-11 shrink-0 items-center gap-2.5 font-semibold">
        <h2 className={urgent ? 'text-xl text-warn' : 'text-muted'}>{title}</h2>
        {!feed && total > 0 && (
          <span className={clsx('tabular-nums', urgent && 'text-xl')}>{total}</span>
        )}
        {!feed && more > 0 && (
          <span className="ml-auto tabular-nums">{t('wall.more', { more })}</span>
        )}
      </div>
      <div ref={measure} className="mb-2 min-h-0 flex-1 basis-0 contain-size">
        {length > 0 ? (
          <ul>
            {shown.map((row) => (
              <WallRow key={row.id} row={row} size={size} now={now} />
            ))}
          </ul>
        ) : (
          <p className={clsx('line-clamp-2', error ? 'text-danger' : 'text-lg text-muted')}>
            {error?.message ?? (rows ? empty : t('wall.loading'))}
          </p>
        )}
      </div>
    </section>
  );
}
