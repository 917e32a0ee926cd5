import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export const controlClass =
  'bg-surface text-ink placeholder:text-muted aria-invalid:border-danger w-full min-w-0 rounded-md border text-sm focus-visible:-outline-offset-1 disabled:opacity-50';

/** `className` sizes the box around the input. */
export function Input({
  icon: Icon,
  className,
  ...props
}: ComponentProps<'input'> & { icon?: LucideIcon }) {
  return (
    <span className={clsx('relative flex items-center', className)}>
      {Icon && (
        <Icon aria-hidden className="pointer-events-none absolute left-2.5 size-3.5 text-muted" />
      )}
      <input className={clsx(controlClass, 'h-8 pr-2.5', Icon ? 'pl-8' : 'pl-2.5')} {...props} />
    </span>
  );
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return (
    <textarea rows={3} className={clsx(controlClass, 'px-2.5 py-1.5', className)} {...props} />
  );
}
