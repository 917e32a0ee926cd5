import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { toneText, type Look, type Tone } from './tone';

export const badgeClass =
  'inline-flex h-5 shrink-0 items-center gap-1 rounded border border-current/20 bg-current/8 px-1.5 text-[0.75rem] font-medium whitespace-nowrap';

type Props = ComponentProps<'span'> & { tone?: Tone; icon?: LucideIcon; dot?: boolean };

export function Badge({ tone = 'neutral', icon: Icon, dot, className, children, ...props }: Props) {
  return (
    <span className={clsx(badgeClass, toneText[tone], className)} {...props}>
      {Icon && <Icon aria-hidden className="size-3" />}
      {dot && <span aria-hidden className="size-1.5 rounded-full bg-current" />}
      {children}
    </span>
  );
}

export function LookBadge({ look, ...props }: Props & { look: Look }) {
  return (
    <Badge tone={look.tone} icon={look.icon} {...props}>
      {look.label}
    </Badge>
  );
}
