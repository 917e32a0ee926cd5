import type { Metadata, Viewport } from 'next';
import { Suspense, type ReactNode } from 'react';
import { LocationSync } from '@/components/shell/location-sync';
import { themeScript } from '@/lib/client/theme-script';
import { language, t } from '@/lib/client/words';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Cosmos', template: '%s · Cosmos' },
  description: t('page.description'),
};

/** The title bar of an installed window. */
export const viewport: Viewport = {
  themeColor: [
    { media: '(prefers-color-scheme: light)', color: '#fafafb' },
    { media: '(prefers-color-scheme: dark)', color: '#0b0c10' },
  ],
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang={language} suppressHydrationWarning>
      <head>
        <script dangerouslySetInnerHTML={{ __html: themeScript }} />
      </head>
      <body>
        <Suspense>
          <LocationSync />
        </Suspense>
        {children}
      </body>
    </html>
  );
}
