import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { AmbientSwitch } from '@/components/workflows/agent-switches';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { Proposals } from '@/lib/contract/views/learning';

const causes = [
  ['pattern', t('learning.same-logged-pattern')],
  ['escalation', t('learning.threshold-escalations')],
  ['error', t('learning.threshold-errors')],
] as const;

type Cause = (typeof causes)[number][0];

export function ScribeSettings({ on, canSet, thresholds }: Proposals['scribe']) {
  const { send, disabled } = useAction();
  const [typed, setTyped] = useState<Partial<Record<Cause, string>>>({});
  const changed = Object.entries(typed).map(([cause, text]) => [cause, Number(text)] as const);

  async function save() {
    const result = await send({ type: 'scribe.set', ...Object.fromEntries(changed) });
    if (result.ok) setTyped({});
  }

  return (
    <div className="relative border-t px-4 text-xs">
      <span className="absolute top-3 right-4 flex items-center gap-2 text-muted">
        {on ? t('learning.on') : t('learning.off')}
        <AmbientSwitch
          kind="agent"
          id="pattern-scribe"
          label={t('learning.pattern-scribe')}
          on={on}
          allowed={canSet}
        />
      </span>
      <details className="group">
        <summary className="mr-20 flex h-10.5 cursor-pointer list-none items-center gap-1.5 font-medium">
          <ChevronRight aria-hidden className="size-3.5 text-muted group-open:rotate-90" />
          {t('learning.pattern-scribe')}{' '}
          <span className="font-normal text-muted">{t('learning.thresholds')}</span>
        </summary>
        <Form onSubmit={save} className="grid gap-2 pb-3">
          <p className="text-muted">
            {t('learning.scribe-hint')}
            {!canSet && ` ${t('learning.thresholds-read-only')}`}
          </p>
          {causes.map(([cause, label]) => (
            <label key={cause} className="flex items-center justify-between gap-2">
              {label}
              <Input
                type="number"
                required
                min={1}
                max={1000}
                className="w-20"
                disabled={!canSet}
                value={typed[cause] ?? thresholds[cause]}
                onChange={(next) => setTyped({ ...typed, [cause]: next })}
              />
            </label>
          ))}
          {canSet && (
            <Button type="submit" disabled={disabled || changed.length === 0}>
              {t('learning.save-thresholds')}
            </Button>
          )}
        </Form>
      </details>
    </div>
  );
}
