'use client';

import { CircleAlert, PlugZap, SearchX, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnection, type ViewResult } from '@/lib/client/stores';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { EmptyState } from './empty-state';

interface Props<Data> {
  view: ViewResult<Data>;
  /** What is loading, to end the sentence "Could not load …". */
  label?: string;
  children(data: Data): ReactNode;
}

export function ViewBoundary<Data>({
  view: { data, error },
  label = t('ui.this-view'),
  children,
}: Props<Data>) {
  const stock = useView('overview', error ? {} : null).data?.stock;
  if (data !== undefined) return children(data);
  if (!error) return <Loading label={label} />;
  if (stock && error.code === 'unavailable') {
    return (
      <EmptyState icon={PlugZap} title={t('ui.engine-required')} className="h-full">
        {error.message}
      </EmptyState>
    );
  }
  return (
    <div role="alert" className="grid h-full place-items-center">
      <EmptyState
        icon={error.code === 'not_found' ? SearchX : CircleAlert}
        title={t('ui.could-not-load', { label })}
      >
        {error.message}
      </EmptyState>
    </div>
  );
}

export function Loading({ label }: { label: string }) {
  const offline = useConnection((state) => state.status === 'stale');
  if (offline) {
    return (
      <EmptyState icon={Unplug} title={t('ui.waiting-for-server')} className="h-full">
        {t('ui.offline-hint', { label })}
      </EmptyState>
    );
  }
  return (
    <div role="status" aria-busy className="grid w-full content-start gap-3 p-4">
      <span className="sr-only">{t('ui.loading', { label })}</span>
      {['w-1/3', 'w-5/6', 'w-2/3', 'w-3/4'].map((width) => (
        <div key={width} className={`h-4 rounded bg-raised ${width}`} />
      ))}
    </div>
  );
}
