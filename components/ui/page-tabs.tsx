'use client';

import clsx from 'clsx';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { AppLink } from './app-link';
import { tabClass } from './tab-class';

export const proposalTabs = {
  proposals: { href: '/proposals', label: t('shell.proposals') },
  rules: { href: '/rules', label: t('shell.rules') },
  bact: { href: '/bact', label: 'BACT' },
  distillation: { href: '/distillation', label: t('shell.distillation') },
};

export const stateTabs = {
  now: { href: '/state', label: t('shell.state-now') },
  past: { href: '/live?tab=past', label: t('shell.past-sessions') },
};

interface Props {
  door: string;
  /** None for a viewer who has only one of the pages. */
  tabs?: Record<string, { href: string; label: string }>;
  current: string;
  children: ReactNode;
}

/** The pages behind one door. Each has its own address, so the tabs are links. */
function PageTabs({ door, tabs, current, children }: Props) {
  return (
    <div className="flex h-full flex-col">
      {tabs && (
        <nav
          aria-label={t('shell.tabs-of', { door })}
          className="flex shrink-0 gap-1 overflow-x-auto border-b bg-surface px-2"
        >
          {Object.entries(tabs).map(([id, { href, label }]) => (
            <AppLink
              key={id}
              href={href}
              aria-current={id === current ? 'page' : undefined}
              className={clsx(tabClass, 'aria-[current]:border-accent aria-[current]:text-ink')}
            >
              {label}
            </AppLink>
          ))}
        </nav>
      )}
      <div className="relative min-h-0 flex-1 overflow-y-auto">{children}</div>
    </div>
  );
}

export function ProposalTabs({ children }: { children: ReactNode }) {
  const current = usePathname().slice(1);
  return (
    <PageTabs door={t('shell.proposals')} tabs={proposalTabs} current={current}>
      {children}
    </PageTabs>
  );
}

export function StateTabs(props: { current: keyof typeof stateTabs; children: ReactNode }) {
  const tabs = useView('overview').data?.liveSessions ? stateTabs : undefined;
  return <PageTabs door={t('shell.brain-state')} tabs={tabs} {...props} />;
}
