'use client';

import { setTypedTask, useTypedTask } from '@/components/shell/typed-task';
import { lazyDialog } from '@/components/ui/lazy';

const GiveAnywhere = lazyDialog(() => import('./give-anywhere'));

/** Opens the form of a job over any page, when the palette asks. */
export function GiveHost() {
  const typed = useTypedTask();
  return typed !== null && <GiveAnywhere typed={typed} onClose={() => setTypedTask(null)} />;
}
