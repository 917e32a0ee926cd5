import { usePathname } from 'next/navigation';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import type { Overview } from '@/lib/contract/views/overview';
import { panels } from './panels';

export function PanelLinks({
  counts,
  onNavigate,
}: {
  counts?: Overview['counts'];
  onNavigate?(): void;
}) {
  const pathname = usePathname();
  return (
    <nav aria-label="Panels" className="grid content-start gap-0.5">
      {panels.map(({ id, href, label, icon: Icon }) => {
        const count = counts?.[id] ?? 0;
        return (
          <AppLink
            key={id}
            href={href}
            onClick={onNavigate}
            aria-current={pathname === href ? 'page' : undefined}
            className="flex h-10 items-center gap-2.5 rounded-md px-2.5 text-[0.8125rem] font-medium text-muted hover:bg-raised/60 hover:text-ink aria-[current]:bg-raised aria-[current]:text-ink lg:h-8"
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
      })}
    </nav>
  );
}
