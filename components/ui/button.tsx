import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const variants = {
  primary: 'bg-accent text-canvas hover:bg-accent/90',
  secondary: 'bg-surface hover:bg-raised border',
  ghost: 'text-muted hover:bg-raised hover:text-ink',
  danger: 'border-danger/40 text-danger hover:bg-danger/10 border',
};

const sizes = { sm: 'h-7 px-2 text-xs', md: 'h-8 px-3 text-sm', icon: 'size-8' };

interface ButtonLook {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = 'secondary', size = 'md' }: ButtonLook = {}): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-50',
    variants[variant],
    sizes[size],
  );
}

export type ButtonProps = ComponentProps<'button'> & ButtonLook & { icon?: LucideIcon };

/** With an icon and no words, it is square and has no frame. */
export function Button({ icon: Icon, className, children, ...rest }: ButtonProps) {
  const isBare = Icon && children === undefined;
  const {
    variant = isBare ? 'ghost' : 'secondary',
    size = isBare ? 'icon' : 'md',
    ...props
  } = rest;
  return (
    <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...props}>
      {Icon && <Icon aria-hidden className={size === 'icon' ? 'size-4' : 'size-3.5'} />}
      {children}
    </button>
  );
}
