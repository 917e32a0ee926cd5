import { TextLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { formatCount } from '@/components/ui/figures';
import { manifestHref } from '@/lib/client/hrefs';
import { rich, t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';

/** Why this panel's count of lines and the Session Builder's differ. */
export function AlwaysBySession({ health: { always, alwaysLines } }: { health: Health }) {
  if (always.sessions.length === 0 || alwaysLines === 0) return null;
  return (
    <div className="mt-4 border-t pt-3 text-xs">
      <p className="text-muted">{rich('health.always-files-hint', { code: <Code /> })}</p>
      <details className="mt-2">
        <summary className="font-medium">{t('health.compare-manifests')}</summary>
        <table className="mt-2 w-full text-right tabular-nums">
          <thead className="text-muted">
            <tr className="*:pb-1 *:font-normal">
              <th className="text-left">{t('health.manifest')}</th>
              <th>{t('health.its-lines')}</th>
              <th>{t('health.of-those-marked')}</th>
              <th>{t('health.marked-not-listed')}</th>
            </tr>
          </thead>
          <tbody>
            {always.sessions.map(({ id, lines, always: marked }) => (
              <tr key={id} className="*:py-1">
                <th scope="row" className="text-left font-normal wrap-anywhere">
                  <TextLink href={manifestHref(id)}>{id}</TextLink>
                </th>
                <td>{formatCount(lines)}</td>
                <td>{formatCount(marked)}</td>
                <td>{formatCount(alwaysLines - marked)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </div>
  );
}
