import { lazy, Suspense } from 'react';
import { hasSettings } from '@/components/ui/in-settings';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';

const Checklist = lazy(() => loadCode(() => import('./checklist')));

/** The day-one checklist, for the person who serves the brain, until it is done or dismissed. */
export function FirstSteps() {
  const overview = useView('overview').data;
  const serves = hasSettings(overview) && overview?.liveSessions;
  const steps = useView('first-steps', serves ? {} : null).data;
  return <Suspense>{steps && !steps.hidden && <Checklist steps={steps} />}</Suspense>;
}
