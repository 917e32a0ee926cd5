import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { useState } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { panelsFor, type Panel } from './panels';

interface Props {
  overview?: Overview;
  onNavigate?(): void;
}

const rowClass =
  'flex h-9 items-center gap-2.5 rounded-md px-2.5 text-sm font-medium text-muted hover:bg-raised/60 hover:text-ink aria-[current]:bg-raised aria-[current]:text-ink lg:h-7.5';

/** The phone's menu has two columns, so it has room for every panel and folds none. */
const groupClass = 'grid grid-cols-2 gap-px lg:grid-cols-1';

export function PanelLinks(props: Props) {
  const { daily, brain, more } = panelsFor(props.overview);
  const pathname = usePathname();
  const [toggled, setToggled] = useState<boolean>();
  const unfolded = toggled ?? more.some(({ href }) => href === pathname);
  const folded = more.reduce((sum, { id }) => sum + (props.overview?.counts[id] ?? 0), 0);
  const links = (panels: Panel[]) =>
    panels.map((panel) => <PanelLink key={panel.id} panel={panel} {...props} />);
  return (
    <nav
      aria-label={t('shell.panels')}
      className="grid content-start divide-y *:py-2 *:first:pt-0 *:last:pb-0"
    >
      <div role="group" aria-label={t('shell.your-work')} className={groupClass}>
        {links(daily)}
      </div>
      <div role="group" aria-label={t('shell.the-brain')} className={groupClass}>
        {links(brain)}
      </div>
      <div className="grid gap-px">
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setToggled(!unfolded)}
          className={clsx(rowClass, 'text-left max-lg:hidden')}
        >
          <ChevronRight aria-hidden className={clsx('size-4', unfolded && 'rotate-90')} />
          <span className="flex-1">{t('shell.more')}</span>
          {!unfolded && <Pending count={folded} />}
        </button>
        <div
          role="group"
          aria-label={t('shell.more')}
          className={clsx(groupClass, !unfolded && 'lg:hidden')}
        >
          {links(more)}
        </div>
      </div>
    </nav>
  );
}

function Pending({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <Badge tone="accent" className="tabular-nums">
      {count > 999 ? '999+' : count}
      <span className="sr-only"> {t('shell.pending')}</span>
    </Badge>
  );
}

function PanelLink({ panel, overview, onNavigate }: Props & { panel: Panel }) {
  const { id, href, label, icon: Icon } = panel;
  const pathname = usePathname();
  return (
    <AppLink
      href={href}
      onClick={onNavigate}
      aria-current={pathname === href ? 'page' : undefined}
      className={clsx(rowClass, 'max-lg:gap-1.5 max-lg:px-1.5')}
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <span className="flex-1 truncate">{label}</span>
      <Pending count={overview?.counts[id] ?? 0} />
    </AppLink>
  );
}
