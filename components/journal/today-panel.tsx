'use client';

import { Page } from '@/components/ui/page';
import { NeedsYou } from './needs-you';

export function TodayPanel() {
  return (
    <Page title="Today">
      {/* The day-one checklist comes first. */}

      <NeedsYou />
    </Page>
  );
}
