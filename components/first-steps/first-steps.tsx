import { hasSettings } from '@/components/ui/in-settings';
import { lazyPart } from '@/components/ui/lazy';
import { useView } from '@/lib/client/use-view';

const Checklist = lazyPart(() => import('./checklist'));

/** The day-one checklist, for the person who serves the brain, until it is done or dismissed. */
export function FirstSteps() {
  const overview = useView('overview').data;
  const serves = hasSettings(overview) && overview?.liveSessions;
  const steps = useView('first-steps', serves ? {} : null).data;
  return steps && !steps.hidden && <Checklist steps={steps} />;
}
