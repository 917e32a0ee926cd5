import { useEffect, useState } from 'react';
import { isOffline } from '@/lib/client/when-reachable';

/** Whether the palette is open and what it holds. Ctrl/⌘-K toggles it. */
export function usePalette() {
  const [query, setQuery] = useState<string | null>(null);
  const isOpen = query !== null;

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const command = event.ctrlKey || event.metaKey;
      if (command && !event.shiftKey && event.key.toLowerCase() === 'k') {
        event.preventDefault();
        setQuery((text) => (text === null ? '' : null));
      } else if (isOpen && !command && !isOffline() && !document.querySelector('[cmdk-root]')) {
        // The palette is still loading: keep what a quick typist has already typed.
        if (event.key === 'Escape') setQuery(null);
        if (event.key.length !== 1) return;
        event.preventDefault();
        setQuery((text) => (text ?? '') + event.key);
      }
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [isOpen]);

  return {
    isOpen,
    query: query ?? '',
    setQuery,
    open: () => setQuery(''),
    close: () => setQuery(null),
  };
}
