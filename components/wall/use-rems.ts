import { useCallback, useState } from 'react';

/** An element's height in rem, and the pixels in a rem, which on the wall follow the screen. */
export function useRems() {
  const [size, setSize] = useState({ height: 0, rem: 16 });
  const measure = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
      setSize({ height: element.getBoundingClientRect().height / rem, rem });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, size] as const;
}
