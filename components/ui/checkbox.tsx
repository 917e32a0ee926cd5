import clsx from 'clsx';
import type { ComponentProps } from 'react';

type Props = Omit<ComponentProps<'input'>, 'onChange'> & { onChange(checked: boolean): void };

/** The children are its label. */
export function Checkbox({ className, children, onChange, ...props }: Props) {
  return (
    <label className={clsx('flex items-center gap-2 has-enabled:cursor-pointer', className)}>
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent"
        onChange={({ target }) => onChange(target.checked)}
        {...props}
      />
      {children}
    </label>
  );
}
