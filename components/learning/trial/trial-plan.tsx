import { Moon, Play } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatCost } from '@/components/ui/figures';
import { InputField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SelectField } from '@/components/ui/select';
import { useAction } from '@/components/write/use-action';
import { locale, t } from '@/lib/client/words';
import type { TrialView } from '@/lib/contract/views/trials';

const REPEATS = ['1', '2', '3', '5'];
const NIGHT_HOUR = 23;
const MORNING_HOUR = 5;
/** A job done again may cost more than it did. */
const MARGIN = 1.5;
const UNKNOWN_BUDGET = 5;

/** When the night begins, by the browser's clock. Undefined once it has. */
function tonight(): Date | undefined {
  const start = new Date();
  if (start.getHours() >= NIGHT_HOUR || start.getHours() < MORNING_HOUR) return undefined;
  start.setHours(NIGHT_HOUR, 0, 0, 0);
  return start;
}

interface Props {
  proposal: string;
  plan: NonNullable<TrialView['plan']>;
  repeats: number;
  onRepeats(repeats: number): void;
  onStarted(): void;
}

export function TrialPlan({ proposal, plan, repeats, onRepeats, onStarted }: Props) {
  const { refusal, cases, unaffected, estimateUsd, leastCases, worker } = plan;
  const { send, disabled } = useAction();
  const [typed, setTyped] = useState<string>();
  const [night] = useState(tonight);
  const text = typed ?? String(estimateUsd ? Math.ceil(estimateUsd * MARGIN) : UNKNOWN_BUDGET);
  const budget = Number(text.replace(',', '.'));
  const isValid = Number.isFinite(budget) && budget > 0;

  async function start(notBefore?: string) {
    const result = await send({ type: 'trial.start', proposal, budget, repeats, notBefore });
    if (result.ok) onStarted();
  }

  return (
    <div className="grid grid-cols-1 gap-4 text-sm">
      <p className="text-muted">{t('trial-page.how')}</p>
      {refusal && <Notice tone="warn">{refusal}</Notice>}
      <div className="grid grid-cols-1 gap-1.5">
        <p>
          <span className="font-medium">{t('trial-page.case-count', { count: cases.length })}</span>{' '}
          {unaffected > 0 && t('trial-page.unaffected', { count: unaffected })}
        </p>
        {cases.length > 0 && (
          <ul
            tabIndex={0}
            aria-label={t('trial-page.cases')}
            className="max-h-36 divide-y overflow-y-auto rounded-md border"
          >
            {cases.map(({ run, title }) => (
              <li key={run} className="truncate px-3 py-1.5" title={title}>
                {title}
              </li>
            ))}
          </ul>
        )}
      </div>
      {!refusal && (
        <>
          {cases.length < leastCases && (
            <Notice tone="warn" title={t('trial-page.too-few-title')}>
              {t('trial-page.too-few', { leastCases })}
            </Notice>
          )}
          {worker && !worker.asks && (
            <Notice tone="warn">
              {t('trial-page.worker-cannot-ask', { worker: worker.label })}
            </Notice>
          )}
          {worker && !worker.reportsCost && (
            <Notice tone="warn">{t('trial-page.worker-no-cost', { worker: worker.label })}</Notice>
          )}
          <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
            <InputField
              label={t('trial-page.budget')}
              hint={t('trial-page.budget-hint')}
              error={isValid ? undefined : t('trial-page.budget-invalid')}
              inputMode="decimal"
              value={text}
              onChange={setTyped}
            />
            <SelectField
              label={t('trial-page.repeats')}
              hint={t('trial-page.repeats-hint')}
              value={String(repeats)}
              onChange={(picked) => onRepeats(Number(picked))}
              options={REPEATS}
            />
          </div>
          <p role="status">
            {t('trial-page.estimate', {
              attempts: cases.length * repeats * 2,
              isKnown: estimateUsd !== null,
              cost: formatCost(estimateUsd ?? 0),
            })}{' '}
            {isValid && budget < (estimateUsd ?? 0) && (
              <span className="text-warn">{t('trial-page.budget-short')}</span>
            )}
          </p>
          <div className="flex flex-wrap justify-end gap-2">
            {night && (
              <Button
                icon={Moon}
                disabled={disabled || !isValid}
                onClick={() => start(night.toISOString())}
              >
                {t('trial-page.start-tonight', {
                  time: night.toLocaleTimeString(locale, { timeStyle: 'short' }),
                })}
              </Button>
            )}
            <Button
              variant="primary"
              icon={Play}
              disabled={disabled || !isValid}
              onClick={() => start()}
            >
              {t('trial-page.start-now')}
            </Button>
          </div>
        </>
      )}
    </div>
  );
}
