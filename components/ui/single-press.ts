// All in English: the texts here are CSS selectors.

/** The usual longest gap between the two clicks of a double click. */
export const DOUBLE_PRESS_MS = 500;

const CONTROLS = 'button, a, [role=menuitem], input[type=checkbox]';
const SHIELD_PX = { mouse: 16, touch: 48 };

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/** A control marked `data-repeatable`, such as a pager's, is meant to be pressed in quick succession. */
function isGuarded(target: EventTarget | null, selector: string): boolean {
  return (
    target instanceof Element && !!target.closest(selector) && !target.closest('[data-repeatable]')
  );
}

/** Covers the spot just clicked, so that a second click cannot reach whatever has moved there. */
function shield({ clientX, clientY, pointerType }: PointerEvent) {
  const size = pointerType === 'touch' ? SHIELD_PX.touch : SHIELD_PX.mouse;
  const cover = document.createElement('div');
  cover.className = 'pointer-events-auto fixed z-[2147483647] -translate-1/2 cursor-pointer';
  cover.style.cssText = `left:${clientX}px;top:${clientY}px;width:${size}px;height:${size}px`;
  // Otherwise the press would move the focus, or close a dialog as a click outside it does.
  for (const type of ['pointerdown', 'mousedown', 'click']) cover.addEventListener(type, swallow);
  cover.addEventListener('wheel', () => cover.remove(), { passive: false });
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_PRESS_MS);
}

function onClick(event: PointerEvent) {
  // `detail` is the system's own count of clicks in a row, and 0 for a click made by a key.
  if (event.detail === 0 || !isGuarded(event.target, CONTROLS)) return;
  if (event.detail > 1) swallow(event);
  else shield(event);
}

function onKeyDown(event: KeyboardEvent) {
  if (!event.repeat) return;
  // Enter in a field submits its form.
  if (event.key === 'Enter' && isGuarded(event.target, `${CONTROLS}, input`)) swallow(event);
  if (event.key === ' ' && isGuarded(event.target, CONTROLS)) swallow(event);
}

/** Makes a double click, or a key held down, press a control once. Returns the way to stop. */
export function enforceSinglePress(): () => void {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  window.addEventListener('click', onClick, options);
  window.addEventListener('keydown', onKeyDown, options);
  return () => stop.abort();
}
