import clsx from 'clsx';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { lazyPart } from '@/components/ui/lazy';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { inboxRow } from '@/components/wall/rows';
import { useDecision, useHoldOnShift } from '@/components/write/use-decision';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Inbox, InboxItem } from '@/lib/contract/views/inbox';
import { DecisionRow, hasCard } from './decision-row';
import { NowRow } from './now-row';
import { ShortRows } from './short-rows';

const AskedHolder = lazyPart(() => import('@/components/claims/asked-holder'));
const ItemButtons = lazyPart(() => import('./item-buttons'));

const ROWS_SHOWN = 4;

/** Work that is reviewed, then fails to land, is one card all along. */
const isAboutWork = ({ kind, asks }: InboxItem) => kind === 'landing' || asks === 'review';
const isSameWork = (a: InboxItem, b: InboxItem) =>
  a.run === b.run && isAboutWork(a) && isAboutWork(b);

/** One card is open at a time, so a shortcut key or `?trial=` can mean only that one. */
function Decisions({ items }: Inbox) {
  const canWrite = useCanWrite();
  const [open, setOpen] = useState<{ item: InboxItem; index: number }>();
  const current =
    open &&
    (items.find(({ id }) => id === open.item.id) ??
      items.find((each) => isSameWork(each, open.item)));
  // A landing takes a while and can fail, so its card stays to say how it went.
  const decided = open && !current && isAboutWork(open.item) ? open : undefined;
  const rows = decided ? items.toSpliced(decided.index, 0, decided.item) : items;
  const opened = current ?? decided?.item;
  useHoldOnShift(rows.map(({ id }) => id));
  const isHeld = useDecision().disabled && canWrite;

  function toggle(item: InboxItem, index: number) {
    setQueryParams({ diff: null, diffOffset: null, trial: null });
    setOpen(item === opened ? undefined : { item, index });
  }

  if (rows.length === 0)
    return (
      <p className="flex items-center gap-2.5 px-4 py-3 text-sm text-muted">
        <CircleCheck aria-hidden className="size-4 text-ok" />
        {t('journal.no-decision')}
      </p>
    );
  const lastNeeded = rows.findLastIndex((item) => item === opened || item.kind === 'permission');
  return (
    <ShortRows
      most={Math.max(ROWS_SHOWN, lastNeeded + 1)}
      className={clsx('divide-y', isHeld && 'pointer-events-none')}
    >
      {rows.map((item, index) => {
        const buttons = canWrite && <ItemButtons {...item} />;
        return hasCard(item) ? (
          <DecisionRow
            key={item.id}
            item={item}
            isOpen={item === opened}
            isDecided={item === decided?.item}
            onToggle={() => toggle(item, index)}
          >
            {buttons}
          </DecisionRow>
        ) : (
          <NowRow key={item.id} row={inboxRow(item)}>
            {buttons}
          </NowRow>
        );
      })}
    </ShortRows>
  );
}

export function NeedsYou() {
  const inbox = useView('inbox');
  const [asked] = useQueryParam('release');
  return (
    <Section
      flush
      title={t('journal.needs-you')}
      count={inbox.data?.items.length || undefined}
      className="overflow-clip"
    >
      {asked && <AskedHolder key={asked} id={asked} />}
      <ViewBoundary view={inbox} label={t('journal.what-needs-you')}>
        {({ items }) => <Decisions items={items} />}
      </ViewBoundary>
    </Section>
  );
}
