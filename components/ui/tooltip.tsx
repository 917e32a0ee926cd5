'use client';

import {
  cloneElement,
  useId,
  useRef,
  useState,
  type AriaAttributes,
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
} from 'react';
import { lazyPart } from './lazy';

// The code that places it would take a tenth of each page's budget.
const TooltipBubble = lazyPart(() => import('./tooltip-bubble'));

const OPEN_MS = 300;
/** Enough for the pointer to reach the bubble. */
const CLOSE_MS = 100;

interface Props {
  content: ReactNode;
  /** A click opens it, which is all that a touch screen has. Otherwise a click closes it. */
  opensOnClick?: boolean;
  children: ReactElement<AriaAttributes>;
}

export function Tooltip({ content, opensOnClick = false, children }: Props) {
  const id = useId();
  const [anchor, setAnchor] = useState<Element | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  function turn(open: boolean, { currentTarget }: SyntheticEvent, delay = 0) {
    clearTimeout(timer.current);
    timer.current = setTimeout(setAnchor, delay, open ? currentTarget.firstElementChild : null);
  }
  return (
    <span
      className="contents"
      onPointerEnter={(event) => event.pointerType === 'mouse' && turn(true, event, OPEN_MS)}
      onPointerLeave={(event) => event.pointerType === 'mouse' && turn(false, event, CLOSE_MS)}
      onFocus={(event) => event.target.matches(':focus-visible') && turn(true, event)}
      onBlur={(event) => turn(false, event)}
      onClick={(event) => turn(opensOnClick, event)}
    >
      {cloneElement(children, { 'aria-describedby': anchor ? id : undefined })}
      {anchor && (
        <TooltipBubble id={id} anchor={anchor} onClose={() => setAnchor(null)}>
          {content}
        </TooltipBubble>
      )}
    </span>
  );
}
