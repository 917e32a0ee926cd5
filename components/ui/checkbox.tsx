import clsx from 'clsx';
import type { ComponentProps } from 'react';

/** The children are its label. */
export function Checkbox({ className, children, ...props }: ComponentProps<'input'>) {
  return (
    <label className={clsx('flex items-center gap-2 has-enabled:cursor-pointer', className)}>
      <input type="checkbox" className="size-3.5 shrink-0 accent-accent" {...props} />
      {children}
    </label>
  );
}
