import { lazy, Suspense, useEffect, type ComponentType, type ReactNode } from 'react';
import { useConnection } from '@/lib/client/stores';
import { declineIfOffline, loadCode } from '@/lib/client/when-reachable';

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** A component whose code loads when it is first shown. Until then, its `fallback` is. */
export function lazyPart<Props extends object>(load: Load<Props>) {
  const Loaded = lazy(() => loadCode(load));
  return function LazyPart(props: Props & { fallback?: ReactNode }) {
    return (
      <Suspense fallback={props.fallback}>
        <Loaded {...props} />
      </Suspense>
    );
  };
}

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
export function lazyDialog<Props extends Closable>(load: Load<Props>) {
  const Part = lazyPart(load);
  return function LazyDialog(props: Props) {
    return <Part {...props} fallback={<Loading onClose={props.onClose} />} />;
  };
}
