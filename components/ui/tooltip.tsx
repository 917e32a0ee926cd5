'use client';

import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface Props extends Pick<Radix.TooltipProps, 'open' | 'onOpenChange'> {
  content: ReactNode;
  side?: Radix.TooltipContentProps['side'];
  children: ReactElement;
}

export function Tooltip({ content, side, children, ...state }: Props) {
  return (
    <Radix.Provider delayDuration={300}>
      <Radix.Root {...state}>
        <Radix.Trigger asChild>{children}</Radix.Trigger>
        <Radix.Portal>
          <Radix.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="z-60 max-w-72 rounded-md border bg-raised px-2.5 py-1.5 text-xs leading-relaxed wrap-break-word text-ink shadow-lg"
          >
            {content}
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
    </Radix.Provider>
  );
}
