import { lazy, Suspense, useEffect, type ComponentType } from 'react';
import { useConnection } from '@/lib/client/stores';
import { declineIfOffline, loadCode } from '@/lib/client/when-reachable';

interface Closable {
  onClose(): void;
}

function Loading({ onClose }: Closable) {
  const status = useConnection((state) => state.status);
  useEffect(() => {
    if (declineIfOffline()) onClose();
  }, [status, onClose]);
  return null;
}

/** A dialog whose code loads when it first opens. If it cannot, it closes rather than pop up later. */
export function lazyDialog<Props extends Closable>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  const Loaded = lazy(() => loadCode(load));
  return function LazyDialog(props: Props) {
    return (
      <Suspense fallback={<Loading onClose={props.onClose} />}>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
