import { Button, type ButtonProps } from '@/components/ui/button';
import { useShortcut } from './use-shortcut';

export function KeyHint({ children }: { children: string }) {
  return (
    <kbd className="rounded border border-current/30 px-1 font-mono text-[0.6875rem] leading-4">
      {children}
    </kbd>
  );
}

type Props = Omit<ButtonProps, 'onClick'> & { shortcut: string; onPress(): void };

export function KeyButton({ shortcut, onPress, children, ...props }: Props) {
  // A key that is held down must not decide the next proposal too.
  useShortcut(props.disabled ? undefined : shortcut, (event) => event.repeat || onPress());
  return (
    <Button aria-keyshortcuts={shortcut} onClick={onPress} {...props}>
      {children}
      <span aria-hidden className="flex max-md:hidden">
        <KeyHint>{shortcut}</KeyHint>
      </span>
    </Button>
  );
}
