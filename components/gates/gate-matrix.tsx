import clsx from 'clsx';
import { Badge } from '@/components/ui/badge';
import { SearchInput } from '@/components/ui/input';
import { Pager, PREVIOUS_NEXT } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { StandingBadge, useStandings } from '@/components/ui/standing-badge';
import { ZoneBadge } from '@/components/ui/zone-badge';
import { simplify } from '@/lib/base/text/spelling';
import { setQueryParams } from '@/lib/client/location';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useTopFirst } from '@/lib/client/use-top-first';
import { t } from '@/lib/client/words';
import type { Gates } from '@/lib/contract/views/gates';
import { GrantCell, TierHeading } from './grant-cell';
import { rowsOf } from './grants';

const PAGE_SIZE = 100;

/** The names stay in view while the tiers scroll sideways. */
const NAME_CELL = 'sticky left-0 z-1 px-4 max-md:shadow-[1px_0_var(--color-line)] max-sm:pr-2';

const KINDS = [
  { value: 'agents', label: t('gates.agents') },
  { value: 'sessions', label: t('gates.sessions') },
] as const;

export function GateMatrix({ gates, disabled }: { gates: Gates; disabled: boolean }) {
  const kind = useQueryParam('show')[0] === 'sessions' ? 'sessions' : 'agents';
  const query = useQueryParam('q')[0] ?? '';
  const offset = useOffset();
  const rows = rowsOf(gates, kind).filter(({ id }) =>
    simplify(id).includes(simplify(query.trim())),
  );
  const standingOf = useStandings();
  const topFirst = useTopFirst(15);
  const shared = { gates, kind, disabled } as const;
  return (
    <Section
      flush
      title={t('gates.what-each-tier-unlocks')}
      count={rows.length}
      actions={
        <>
          <SearchInput
            label={t('gates.search', { kind })}
            placeholder={t('gates.search-placeholder')}
            className="w-40 sm:w-56"
            value={query}
            onChange={(q) => setQueryParams({ q, offset: null })}
          />
          <SegmentedControl
            label={t('gates.show')}
            options={KINDS}
            value={kind}
            onChange={(show) => setQueryParams({ show, offset: null })}
          />
        </>
      }
    >
      <div
        role="group"
        aria-label={t('gates.matrix')}
        tabIndex={0}
        className="relative isolate max-h-[70dvh] scroll-pl-36 overflow-auto -outline-offset-2"
      >
        <table className="w-full text-left text-sm">
          <thead className="sticky top-0 z-10 bg-raised text-xs">
            <tr>
              <th scope="col" className={clsx(NAME_CELL, 'bg-raised py-2 font-medium')}>
                {kind === 'agents' ? t('gates.agent') : t('gates.session')}
              </th>
              {gates.tiers.map((tier) => (
                <TierHeading key={tier.id} tier={tier} {...shared} />
              ))}
            </tr>
          </thead>
          <tbody className="divide-y">
            {topFirst(rows.slice(offset, offset + PAGE_SIZE)).map(({ id, zone, exists }) => (
              <tr key={id} className="bg-surface hover:bg-raised">
                <th scope="row" className={clsx(NAME_CELL, 'bg-inherit py-1.5 font-normal')}>
                  <span className="flex items-center gap-x-2 max-sm:w-28 max-sm:flex-wrap max-sm:wrap-anywhere sm:whitespace-nowrap">
                    {id}
                    {zone && <ZoneBadge zone={zone} className="max-sm:hidden" />}
                    {kind === 'agents' && <StandingBadge standing={standingOf(id)} />}
                    {!exists && <Badge tone="warn">{t('gates.missing')}</Badge>}
                  </span>
                </th>
                {gates.tiers.map((tier) => (
                  <GrantCell key={tier.id} tier={tier} id={id} {...shared} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="p-6 text-center text-muted">{t('gates.no-match', { kind })}</p>
        )}
      </div>
      <Pager page={{ offset, limit: PAGE_SIZE, total: rows.length }} labels={PREVIOUS_NEXT} />
    </Section>
  );
}
