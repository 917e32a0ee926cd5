import clsx from 'clsx';
import { OctagonX, Unplug, type LucideIcon } from 'lucide-react';
import { serverNow } from '@/lib/client/clock';
import { formatDuration } from '@/lib/client/duration';
import { useConnection } from '@/lib/client/stores';
import { locale, t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';

function Alert(props: { title: string; text: string; icon: LucideIcon; className: string }) {
  const { title, text, icon: Icon, className } = props;
  return (
    <div
      role="alert"
      aria-label={title}
      className={clsx('flex items-center gap-3 rounded-xl px-4 py-2 text-canvas', className)}
    >
      <Icon aria-hidden className="size-6 shrink-0" />
      <strong className="text-2xl font-bold">{title}</strong>
      <p className="line-clamp-2 leading-5 font-medium wrap-anywhere">{text}</p>
    </div>
  );
}

function dataAge(currentAt: number): string {
  const age = Date.now() - currentAt;
  const time = new Date(serverNow() - age).toLocaleTimeString(locale, { timeStyle: 'short' });
  return age < 60_000
    ? t('wall.brain', { time })
    : t('wall.stale-since', { time, age: formatDuration(age) });
}

export function WallAlerts({ overview }: { overview?: Overview }) {
  const { status, currentAt, cause } = useConnection();
  const lost = cause ?? t('wall.server-unreachable');
  const stale =
    status === 'stale'
      ? [lost, currentAt === null ? '' : dataAge(currentAt), t('wall.reconnecting')].join(' ')
      : overview?.stock?.problem;
  return (
    <>
      {stale && <Alert title={t('wall.stale')} icon={Unplug} text={stale} className="bg-warn" />}
      {overview?.halted && (
        <Alert
          title={t('wall.halted')}
          icon={OctagonX}
          text={overview.halted}
          className="bg-danger"
        />
      )}
    </>
  );
}
