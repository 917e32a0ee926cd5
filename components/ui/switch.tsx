import clsx from 'clsx';
import type { ComponentProps } from 'react';

type Props = ComponentProps<'button'> & {
  checked: boolean;
  onCheckedChange(checked: boolean): void;
};

export function Switch({ checked, onCheckedChange, className, ...props }: Props) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      onClick={() => onCheckedChange(!checked)}
      className={clsx(
        'inline-flex h-4.5 w-8 shrink-0 items-center rounded-full p-0.5 transition-colors disabled:opacity-50',
        checked ? 'bg-accent' : 'bg-muted/70',
        className,
      )}
      {...props}
    >
      <span
        className={clsx(
          'size-3.5 rounded-full bg-surface transition-transform',
          checked && 'translate-x-3.5',
        )}
      />
    </button>
  );
}
