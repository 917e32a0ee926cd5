import { useEffect, useRef } from 'react';

/** Scrolls to the item that the URL names. */
export function useReveal<Item extends HTMLElement = HTMLElement>(selected: boolean) {
  const ref = useRef<Item>(null);
  useEffect(() => {
    if (selected) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return ref;
}
