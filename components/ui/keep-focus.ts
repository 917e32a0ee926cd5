// In English: a CSS selector.
const ROWS = 'li, tr, article, section';
/** Long enough for a component that moves the focus itself to do so first. */
const DEBOUNCE_MS = 50;

/** An element, then what takes the focus if it is gone, nearest first. */
type Place = HTMLElement[];

/** A removed row leaves the focus to the next row, not to its button: a second Enter does nothing. */
export function placeOf(element: Element | null): Place {
  const menuButton = element?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  const place: (Element | null)[] = [];
  let each = menuButton ? document.getElementById(menuButton) : element;
  for (; each && each !== document.body; each = each.parentElement) {
    place.push(each);
    if (each.matches(ROWS)) place.push(each.nextElementSibling, each.previousElementSibling);
  }
  return place.filter((candidate) => candidate instanceof HTMLElement);
}

export function returnFocus(place: Place): void {
  for (const element of place) {
    if (!element.isConnected || element.getClientRects().length === 0) continue;
    if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
      element.tabIndex = -1;
      element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
    }
    element.focus({ preventScroll: true });
    if (document.activeElement === element) return;
  }
}

/** The browser scrolls a control into view, but does not know of the bars that stick over it. */
function uncover(element: Element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const bar = document.elementFromPoint(left + width / 2, top + height / 2)?.closest('.sticky');
  if (bar && !bar.contains(element) && !element.contains(bar)) {
    element.scrollIntoView({ block: 'center' });
  }
}

/** Keeps the keyboard's focus in sight, and near a control that goes. Returns the way to stop. */
export function keepFocus(): () => void {
  let place: Place = [];
  function rescue() {
    if (document.activeElement === document.body) returnFocus(place);
  }
  function remember({ target }: Event) {
    if (!(target instanceof Element) || target === document.body) return;
    place = target.matches(':focus-visible') ? placeOf(target) : [];
  }
  function reveal({ target }: Event) {
    if (!(target instanceof HTMLElement) || target.tabIndex < 0) return;
    if (target.matches(':focus-visible')) requestAnimationFrame(() => uncover(target));
  }
  const observer = new MutationObserver(() => {
    if (place[0]?.isConnected === false) setTimeout(rescue, DEBOUNCE_MS);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  window.addEventListener('focusin', remember, options);
  window.addEventListener('focusin', reveal, options);
  window.addEventListener('keydown', remember, options);
  window.addEventListener('pointerdown', () => (place = []), options);
  return () => {
    observer.disconnect();
    stop.abort();
  };
}
