import { Button, type ButtonProps } from '@/components/ui/button';
import { useCanWrite } from '@/lib/client/write';
import type { Action } from '@/lib/contract/write';
import { useAction } from './use-action';

/** A button that leads to a write, so it is off while none can be made. */
export function WriteButton({ disabled, ...button }: ButtonProps) {
  return <Button disabled={!useCanWrite() || disabled} {...button} />;
}

/** Sends one action, with no review. */
export function ActionButton({ action, disabled, ...button }: ButtonProps & { action: Action }) {
  const sender = useAction();
  return (
    <Button
      disabled={disabled || sender.disabled}
      onClick={() => sender.send(action)}
      {...button}
    />
  );
}
