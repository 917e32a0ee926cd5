import { Menu, Search } from 'lucide-react';
import { Bell } from '@/components/notifications/bell';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { ViewError } from '@/lib/client/stores';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { BrainFacts } from './brain-facts';
import { ConnectionBadge } from './connection-badge';
import { TopBarLinks } from './panel-links';
import { PreviewButton } from './preview-button';

interface Props {
  overview?: Overview;
  error?: ViewError;
  onSearch(): void;
  onMenu(): void;
}

export function TopBar({ overview, error, onSearch, onMenu }: Props) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-surface px-2 lg:px-4">
      <Button icon={Menu} aria-label={t('shell.menu')} className="lg:hidden" onClick={onMenu} />
      {overview && (
        <>
          <span title={overview.name} className="truncate font-semibold tracking-tight">
            {overview.name}
          </span>
          {overview.example && (
            <Badge tone="info" className="max-sm:hidden">
              {t('shell.example')}
            </Badge>
          )}
          {overview.view === 'fork' && (
            <Badge tone="accent" className="md:hidden">
              {t('shell.fork')}
            </Badge>
          )}
          <div className="ml-1 hidden shrink-0 items-center gap-2 md:flex">
            <BrainFacts overview={overview} />
          </div>
        </>
      )}
      {error && (
        <span role="alert" title={error.message} className="truncate text-xs text-danger">
          {error.message}
        </span>
      )}
      <div className="ml-auto flex shrink-0 items-center sm:gap-2">
        <div className="hidden md:block">{overview && <PreviewButton overview={overview} />}</div>
        <ConnectionBadge />
        <TopBarLinks overview={overview} />
        <Bell />
        <Button
          icon={Search}
          aria-label={t('shell.search')}
          className="lg:hidden"
          onClick={onSearch}
        />
      </div>
    </header>
  );
}
