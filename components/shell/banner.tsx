import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneText, type Tone } from '@/components/ui/tone';

interface Props {
  label: string;
  tone: Tone;
  icon: LucideIcon;
  actions?: ReactNode;
  children: ReactNode;
}

/** A strip under the top bar, for what holds true of every panel. */
export function Banner({ label, tone, icon: Icon, actions, children }: Props) {
  return (
    <section
      aria-label={label}
      className={clsx(
        'flex shrink-0 items-center gap-2.5 border-b border-current/20 bg-current/8 px-4 py-1.5 text-sm',
        toneText[tone],
      )}
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <p className="min-w-0 flex-1 text-ink">{children}</p>
      <div className="flex shrink-0 items-center gap-2 text-ink">{actions}</div>
    </section>
  );
}
