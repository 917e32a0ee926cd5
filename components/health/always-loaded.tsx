import clsx from 'clsx';
import { TextLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { formatCount } from '@/components/ui/figures';
import { LockedBlock } from '@/components/ui/locked-block';
import { Section } from '@/components/ui/section';
import { toneText, type Tone } from '@/components/ui/tone';
import { useShowAll } from '@/components/ui/use-show-all';
import { manifestHref } from '@/lib/client/hrefs';
import { rich, t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';

const SHOWN = 5;

export function alwaysStanding(health: Health): { tone: Tone; text: string } {
  const { alwaysLines, always, groups, accepted } = health;
  const { target, limit } = always;
  const isIt = ({ code }: { code: string }) => code === 'always_loaded';
  if (accepted.some(isIt)) return { tone: 'neutral', text: t('health.accepted-at-size') };
  if (alwaysLines >= target && !groups.some(isIt))
    return { tone: 'neutral', text: t('health.nothing-to-do') };
  if (alwaysLines > limit) return { tone: 'danger', text: t('health.over-limit', { limit }) };
  return alwaysLines < target
    ? { tone: 'ok', text: t('health.target-met', { target }) }
    : { tone: 'warn', text: t('health.target-missed', { target }) };
}

export function AlwaysLoaded({ health }: { health: Health }) {
  const { target, limit, files } = health.always;
  const { shown, toggle } = useShowAll(files, SHOWN, t('health.show-the-largest'));
  const scale = Math.max(health.alwaysLines, limit * 1.15);
  const share = (lines: number) => `${(100 * lines) / scale}%`;
  return (
    <Section
      title={t('health.always-loaded')}
      actions={t('health.line-count', { alwaysLines: health.alwaysLines })}
    >
      <div aria-hidden className="relative h-2 rounded-full bg-raised">
        <div
          className={clsx('h-full rounded-full bg-current', toneText[alwaysStanding(health).tone])}
          style={{ width: share(health.alwaysLines) }}
        />
        {[target, limit].map((mark) => (
          <span
            key={mark}
            className="absolute -inset-y-1 w-px bg-ink"
            style={{ left: share(mark) }}
          />
        ))}
      </div>
      <p className="mt-2 text-xs text-muted">{t('health.always-marks-hint', { target, limit })}</p>
      <ul className="mt-3 grid grid-cols-1 gap-1.5 text-xs empty:hidden">
        {shown.map(({ path, lines }) => (
          <li key={path} className="flex items-center justify-between gap-3">
            {path ? (
              <span className="font-mono wrap-anywhere">{path}</span>
            ) : (
              <LockedBlock inline />
            )}
            <span className="text-muted tabular-nums">{formatCount(lines)}</span>
          </li>
        ))}
      </ul>
      {toggle && <p className="mt-2 -mb-2">{toggle}</p>}
      <AlwaysBySession health={health} />
    </Section>
  );
}

/** Why this panel's count of lines and the Session Builder's differ. */
function AlwaysBySession({ health: { always, alwaysLines } }: { health: Health }) {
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
