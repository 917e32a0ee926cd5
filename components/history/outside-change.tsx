import { DiffView } from '@/components/write/diff-view';
import { locale, t } from '@/lib/client/words';
import type { ChangeView } from '@/lib/contract/views/history';

type Change = Pick<ChangeView, 'id' | 'source' | 'summary' | 'by' | 'at' | 'paths' | 'diffs'>;

/** A commit, or files that another program saved. */
export function OutsideChange({ change }: { change: Change }) {
  const { id, source, summary, by, at, paths, diffs } = change;
  const when = new Date(at).toLocaleString(locale);
  const others = paths.filter((path) => !diffs.some((diff) => diff.path === path));
  return (
    <div className="grid grid-cols-1 gap-3">
      <div>
        <h3 className="font-medium wrap-anywhere">{summary}</h3>
        <p className="mt-1 text-xs text-muted">
          {source === 'commit'
            ? t('history.commit-by-on', { id: id.slice(0, 8), by, when })
            : t('history.saved-outside-cosmos', { when })}
        </p>
      </div>
      {diffs.map((diff) => (
        <DiffView key={diff.path} diff={diff} />
      ))}
      {others.length > 0 && (
        <div className="text-xs text-muted">
          <p>{t('history.files-without-diff')}</p>
          <ul className="mt-1 font-mono wrap-anywhere text-ink">
            {others.map((path) => (
              <li key={path}>{path}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
