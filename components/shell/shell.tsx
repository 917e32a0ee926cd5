'use client';

import { useEffect, useState, type ReactNode } from 'react';
import { hasSettings } from '@/components/ui/in-settings';
import { keepFocus } from '@/components/ui/keep-focus';
import { lazyDialog, lazyPart } from '@/components/ui/lazy';
import { enforceSinglePress } from '@/components/ui/single-press';
import { ReviewHost } from '@/components/write/review-host';
import { useToasterWanted } from '@/components/write/toasts';
import { setQueryParams } from '@/lib/client/location';
import { useConnection, useViewStore } from '@/lib/client/stores';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { BrainBanners } from './brain-banners';
import { PreviewBanner } from './preview-banner';
import { Rail } from './rail';
import { SignedOut } from './signed-out';
import { StaleBanner } from './stale-banner';
import { TopBar } from './top-bar';
import { usePalette } from './use-palette';

const Palette = lazyDialog(() => import('./palette'));
const FileDialog = lazyDialog(() => import('./file-dialog'));
const ConnectDialog = lazyDialog(() => import('./connect-dialog'));
const PhoneMenu = lazyDialog(() => import('./phone-menu'));
const Toaster = lazyPart(() => import('./toaster'));

export function Shell({ children }: { children: ReactNode }) {
  const { data: overview, error } = useView('overview');
  const status = useConnection((state) => state.status);
  const toasterWanted = useToasterWanted();
  const epoch = useViewStore((state) => state.epoch);
  const [file] = useQueryParam('file');
  const [connect, setConnect] = useQueryParam('connect');
  const palette = usePalette();
  const [menuOpen, setMenuOpen] = useState(false);
  useEffect(() => enforceSinglePress(), []);
  useEffect(() => keepFocus(), []);

  if (status === 'signed-out' || status === 'revoked') return <SignedOut reason={status} />;

  return (
    <div className="flex h-dvh">
      <a
        href="#panel"
        className="fixed -top-16 left-2 z-50 rounded-md border bg-surface px-3 py-2 focus:top-2"
      >
        {t('shell.skip-to-panel')}
      </a>
      <Rail overview={overview} onSearch={palette.open} />
      <div className="flex min-w-0 flex-1 flex-col">
        <TopBar
          overview={overview}
          error={error}
          onSearch={palette.open}
          onMenu={() => setMenuOpen(true)}
        />
        <StaleBanner />
        {overview && <BrainBanners overview={overview} />}
        <PreviewBanner overview={overview} />
        {/* The key also discards whatever a panel copied from the previous viewer's data. */}
        <main
          key={epoch}
          id="panel"
          tabIndex={-1}
          className="relative min-h-0 flex-1 overflow-y-auto outline-none"
        >
          {children}
        </main>
      </div>
      {menuOpen && <PhoneMenu overview={overview} onClose={() => setMenuOpen(false)} />}
      {file && (
        <FileDialog
          key={`${epoch}:${file}`}
          path={file}
          onClose={() => setQueryParams({ file: null, fileHeading: null, filePassage: null })}
        />
      )}
      {palette.isOpen && (
        <Palette query={palette.query} onQuery={palette.setQuery} onClose={palette.close} />
      )}
      {connect && hasSettings(overview) && <ConnectDialog onClose={() => setConnect(null)} />}
      <ReviewHost />
      {toasterWanted && <Toaster />}{' '}
    </div>
  );
}
