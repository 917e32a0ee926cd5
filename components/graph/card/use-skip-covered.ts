import { useEffect, type RefObject } from 'react';

// In English: a CSS selector.
const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex]';
/** A control of which less than this shows above the sheet counts as covered. */
const VISIBLE_PX = 12;

/** Where the card is a sheet over the panel, Tab passes over the controls that lie under it. */
export function useSkipCovered(card: RefObject<HTMLElement | null>) {
  useEffect(() => {
    const sheet = card.current;
    const panel = sheet?.parentElement;
    if (!sheet || !panel) return;

    const isCovered = (element: Element) =>
      !sheet.contains(element) &&
      getComputedStyle(sheet).position === 'absolute' &&
      element.getBoundingClientRect().top + VISIBLE_PX > sheet.getBoundingClientRect().top;
    const isInSight = (element: HTMLElement) =>
      element.tabIndex >= 0 &&
      element.offsetParent !== null &&
      !element.matches(':disabled') &&
      !sheet.contains(element) &&
      !isCovered(element);

    const skip = ({ target, relatedTarget }: FocusEvent) => {
      if (!(target instanceof Element) || !isCovered(target)) return;
      const goingBack = relatedTarget instanceof Node && sheet.contains(relatedTarget);
      const above = [...panel.querySelectorAll<HTMLElement>(CONTROLS)].findLast(isInSight);
      (goingBack && above ? above : sheet).focus();
    };
    panel.addEventListener('focusin', skip);
    return () => panel.removeEventListener('focusin', skip);
  }, [card]);
}
