import { useEffect, useRef } from 'react';

/** Scrolls to the item that the URL names. */
export function useReveal(selected: boolean) {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return ref;
}
