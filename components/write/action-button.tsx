import { Button, type ButtonProps } from '@/components/ui/button';
import type { Action } from '@/lib/contract/write';
import { useAction } from './use-action';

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
