import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/figures';
import { toneText } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { Bact } from '@/lib/contract/views/learning';
import { outcomeLooks } from './outcomes';

export function Totals({ cycles, outcomes }: Pick<Bact, 'cycles' | 'outcomes'>) {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-5">
      <Total value={cycles} className="max-lg:col-span-2">
        {t('learning.learned-cycles')}
      </Total>
      {outcomeLooks.map(({ outcome, label, tone, icon: Icon }) => (
        <Total key={outcome} value={outcomes[outcome]}>
          <Icon aria-hidden className={clsx('size-3.5', toneText[tone])} />
          {label}
        </Total>
      ))}
    </dl>
  );
}

function Total(props: { value: number; className?: string; children: ReactNode }) {
  return (
    <Card className={clsx('px-4 py-3', props.className)}>
      <dt className="flex items-center gap-1.5 text-xs text-muted">{props.children}</dt>
      <dd className="mt-1 text-2xl font-semibold tracking-tight tabular-nums">
        {formatCount(props.value)}
      </dd>
    </Card>
  );
}
