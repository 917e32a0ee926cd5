import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps } from 'react';
import { controlClass } from './input';

/** The browser's own select, which phones and screen readers handle best. Takes `<option>`s. */
export function Select({ className, ...props }: ComponentProps<'select'>) {
  return (
    <span className={clsx('relative inline-flex items-center', className)}>
      <select
        className={clsx(controlClass, 'h-8 appearance-none truncate pr-7 pl-2.5')}
        {...props}
      />
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute right-2 size-3.5 text-muted"
      />
    </span>
  );
}
