import type { Metadata } from 'next';
import { Suspense, type ReactNode } from 'react';
import { LocationSync } from '@/components/shell/location-sync';
import { themeScript } from '@/lib/client/theme-script';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Cosmos', template: '%s · Cosmos' },
  description: 'The console of a CORTEX brain.',
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" suppressHydrationWarning>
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
