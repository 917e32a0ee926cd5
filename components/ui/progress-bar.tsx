import clsx from 'clsx';
import type { ComponentProps } from 'react';
import { toneText, type Tone } from './tone';

interface Props extends ComponentProps<'div'> {
  /** Out of 100. */
  percent: number;
  tone?: Tone;
}

/** Decorative, unless it is given a `role` and a label. */
export function ProgressBar({ percent, tone = 'accent', className, ...props }: Props) {
  return (
    <div
      {...(props.role ? { 'aria-valuenow': percent } : { 'aria-hidden': true })}
      className={clsx('overflow-hidden rounded-full bg-line', toneText[tone], className)}
      {...props}
    >
      <div className="h-full rounded-full bg-current" style={{ width: `${percent}%` }} />
    </div>
  );
}
