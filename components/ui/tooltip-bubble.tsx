import { Popover } from 'radix-ui';
import { useMemo, type ReactNode } from 'react';

interface Props {
  id: string;
  anchor: Element;
  onClose(): void;
  children: ReactNode;
}

const leaveFocus = (event: Event) => event.preventDefault();

export default function TooltipBubble({ id, anchor, onClose, children }: Props) {
  const anchorRef = useMemo(() => ({ current: anchor }), [anchor]);
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchorRef} />
      <Popover.Portal>
        <Popover.Content
          id={id}
          role="tooltip"
          side="top"
          sideOffset={6}
          collisionPadding={8}
          hideWhenDetached
          onOpenAutoFocus={leaveFocus}
          onCloseAutoFocus={leaveFocus}
          className="z-60 max-w-72 rounded-md border bg-raised px-2.5 py-1.5 text-xs leading-relaxed wrap-break-word text-ink shadow-lg outline-none"
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
