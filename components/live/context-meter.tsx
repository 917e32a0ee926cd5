import clsx from 'clsx';
import { formatPercent } from '@/components/ui/figures';
import { ProgressBar } from '@/components/ui/progress-bar';
import { t } from '@/lib/client/words';
import type { LiveSession } from '@/lib/contract/views/live';
import { formatTokens } from './wording';

const NEARLY_FULL = 80;

export function ContextMeter({ tokens, window, reported }: LiveSession['context']) {
  const percent = Math.round((100 * tokens) / window);
  const full = percent >= NEARLY_FULL;
  const source = reported ? t('live.window-reported') : t('live.window-assumed');
  return (
    <div
      title={t('live.tokens-in-window', { tokens, window, source })}
      className="grid gap-1.5 text-xs text-muted tabular-nums"
    >
      <p className="flex justify-between gap-2">
        <span>
          {t('live.context')}{' '}
          <span className={clsx('font-medium', full ? 'text-warn' : 'text-ink')}>
            {formatPercent(percent)}
          </span>
          {full && `, ${t('live.nearly-full')}`}
        </span>
        <span>
          {t('live.context-share', {
            tokens: formatTokens(tokens),
            window: `${reported ? '' : '~'}${formatTokens(window)}`,
          })}
        </span>
      </p>
      <ProgressBar
        role="meter"
        aria-label={t('live.context-used')}
        percent={percent}
        tone={full ? 'warn' : 'accent'}
        className="h-1"
      />
    </div>
  );
}
