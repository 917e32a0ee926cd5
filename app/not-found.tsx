import { Compass } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export const metadata = { title: 'Page not found' };

export default function NotFound() {
  return (
    <main className="grid h-dvh place-items-center">
      <h1 className="sr-only">Page not found</h1>
      <EmptyState
        icon={Compass}
        title="There is no page at this address"
        action={
          <AppLink href="/" className={buttonClass()}>
            Open the graph
          </AppLink>
        }
      >
        Check the address, or start again from the graph.
      </EmptyState>
    </main>
  );
}
