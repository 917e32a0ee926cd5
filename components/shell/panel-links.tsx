import { usePathname } from 'next/navigation';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import type { Overview } from '@/lib/contract/views/overview';
import { panelGroupsFor, type Panel } from './panels';

interface Props {
  overview?: Overview;
  onNavigate?(): void;
}

export function PanelLinks({ overview, onNavigate }: Props) {
  return (
    <nav aria-label="Panels" className="grid content-start gap-2 lg:mt-1 lg:gap-3">
      {panelGroupsFor(overview).map(({ name, panels }) => (
        <div key={name} role="group" aria-label={name} className="grid gap-0.5">
          <p aria-hidden className="px-2.5 text-[0.6875rem] leading-5 text-muted">
            {name}
          </p>
          {panels.map((panel) => (
            <PanelLink key={panel.id} panel={panel} overview={overview} onNavigate={onNavigate} />
          ))}
        </div>
      ))}
    </nav>
  );
}

function PanelLink({ panel, overview, onNavigate }: Props & { panel: Panel }) {
  const { id, href, label, icon: Icon } = panel;
  const pathname = usePathname();
  const count = overview?.counts[id] ?? 0;
  return (
    <AppLink
      href={href}
      onClick={onNavigate}
      aria-current={pathname === href ? 'page' : undefined}
      className="flex h-9 items-center gap-2.5 rounded-md px-2.5 text-[0.8125rem] font-medium text-muted hover:bg-raised/60 hover:text-ink aria-[current]:bg-raised aria-[current]:text-ink lg:h-8"
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <span className="flex-1 truncate">{label}</span>
      {count > 0 && (
        <Badge tone="accent" className="tabular-nums">
          {count > 999 ? '999+' : count}
          <span className="sr-only"> pending</span>
        </Badge>
      )}
    </AppLink>
  );
}
