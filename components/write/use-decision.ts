import { useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { DOUBLE_PRESS_MS } from '@/components/ui/single-press';
import type { Action } from '@/lib/contract/write';
import { sendWrite } from './send-write';
import { useAction } from './use-action';

/** How many reasons there are, at present, to take no decision. */
const useHolds = create(() => 0);

/** Returns the release, which takes effect once the person has had time to see what changed. */
function hold(): () => void {
  const count = (step: number) => useHolds.setState((holds) => holds + step, true);
  count(1);
  return () => void setTimeout(() => count(-1), DOUBLE_PRESS_MS);
}

/**
 * `useAction` for a button whose place the next decision takes: Approve, or Pause. All such buttons
 * are off from one decision until just after its answer, however slow that is.
 */
export function useDecision(deliver = sendWrite) {
  const action = useAction(deliver);
  const held = useHolds((holds) => holds > 0);
  const send = (decision: Action) => action.send(decision).finally(hold());
  return { send, disabled: action.disabled || held };
}

/** Holds decisions back when a live update puts one item of a list where another was. */
export function useHoldOnShift(items: string[]) {
  const shown = useRef(items);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = items;
    if (items.some((item, index) => item !== (before[index] ?? item))) hold()();
  }, [items]);
}
