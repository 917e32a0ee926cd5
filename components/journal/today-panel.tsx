'use client';

import { FirstSteps } from '@/components/first-steps/first-steps';
import { Page } from '@/components/ui/page';
import { NeedsYou } from './needs-you';

export function TodayPanel() {
  return (
    <Page title="Today">
      <FirstSteps />

      <NeedsYou />
    </Page>
  );
}
