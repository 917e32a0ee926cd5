import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '@/lib/client/words';
import { toneText } from './tone';

const icons = {
  info: { icon: Info, label: t('ui.note') },
  ok: { icon: CircleCheck, label: t('ui.done') },
  warn: { icon: TriangleAlert, label: t('ui.warning') },
  danger: { icon: CircleAlert, label: t('ui.error') },
};

interface Props {
  tone?: keyof typeof icons;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, action, className, children }: Props) {
  const { icon: Icon, label } = icons[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'note'}
      className={clsx(
        'flex items-start gap-2.5 rounded-md border border-current/25 bg-current/6 px-3 py-2 text-sm',
        toneText[tone],
        className,
      )}
    >
      <Icon role="img" aria-label={label} className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere text-ink">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action && <div className="self-center text-ink">{action}</div>}
    </div>
  );
}
