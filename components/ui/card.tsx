import clsx from 'clsx';
import type { ComponentProps } from 'react';

export const cardClass = 'bg-surface min-w-0 rounded-lg border';

export function Card({ className, ...props }: ComponentProps<'div'>) {
  return <div className={clsx(cardClass, className)} {...props} />;
}
