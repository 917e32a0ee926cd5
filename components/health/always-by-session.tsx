import { AppLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { formatCount } from '@/components/ui/figures';
import type { Health } from '@/lib/contract/views/health';

/** Why this panel's count of lines and the Session Builder's differ. */
export function AlwaysBySession({ health: { always, alwaysLines } }: { health: Health }) {
  if (always.sessions.length === 0 || alwaysLines === 0) return null;
  return (
    <div className="mt-4 border-t pt-3 text-xs">
      <p className="text-muted">
        These files are marked <Code>context_tier: always</Code>. The Session Builder counts what a
        manifest lists, marked or not, so its figures differ.
      </p>
      <details className="mt-2">
        <summary className="font-medium">Compare with each manifest</summary>
        <table className="mt-2 w-full text-right tabular-nums">
          <thead className="text-muted">
            <tr className="*:pb-1 *:font-normal">
              <th className="text-left">Manifest</th>
              <th>Its lines</th>
              <th>Of those, marked</th>
              <th>Marked, not listed</th>
            </tr>
          </thead>
          <tbody>
            {always.sessions.map(({ id, lines, always: marked }) => (
              <tr key={id} className="*:py-1">
                <th scope="row" className="text-left font-normal wrap-anywhere">
                  <AppLink
                    href={`/sessions?session=${encodeURIComponent(id)}`}
                    className="text-accent hover:underline"
                  >
                    {id}
                  </AppLink>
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
