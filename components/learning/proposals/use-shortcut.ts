import { useEffect } from 'react';

// In English: a CSS selector.
const TYPING =
  'input:not([type=radio]), textarea, select, [contenteditable=true], [data-editing=true]';

/** A single-letter key, which does nothing while the person types or a dialog is open. */
export function useShortcut(key: string | undefined, act: (event: KeyboardEvent) => void) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest(TYPING)) return;
      if (document.querySelector('[role=dialog], dialog[open]')) return;
      event.preventDefault();
      act(event);
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [key, act]);
}
