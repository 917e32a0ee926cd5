import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';
import type { ActionOf } from '@/lib/contract/write';
import type { SessionView, Threshold, WindowSource } from '@/lib/contract/views/sessions';
import { FormDialog } from './form-dialog';
import { useSimulation } from './simulation';

export const thresholdSources: Record<Threshold['source'], string> = {
  session: t('sessions.threshold-source-session'),
  all_sessions: t('sessions.threshold-source-all'),
  manifest: t('sessions.threshold-source-manifest'),
  default: t('sessions.the-default'),
};

export const windowSources: Record<WindowSource, string> = {
  setting: t('sessions.window-source-brain'),
  reported: t('sessions.window-source-reported'),
  default: t('sessions.the-default-window'),
};

export function ThresholdDialog({ session, onClose }: { session: SessionView; onClose(): void }) {
  const { id, threshold, contextWindow } = session;
  const simulate = useSimulation();
  const [percent, setPercent] = useState(String(threshold.percent));
  const [tokens, setTokens] = useState(String(contextWindow));
  const [scope, setScope] = useState<string>(
    threshold.source === 'all_sessions' ? 'all_sessions' : 'session',
  );

  async function review(values: Pick<ActionOf<'footprint.set'>, 'percent' | 'contextWindow'>) {
    const target = scope === 'session' ? id : undefined;
    const result = await reviewWrite({
      title: t('sessions.change-the-threshold'),
      confirmLabel: t('sessions.save'),
      request: { action: { type: 'footprint.set', session: target, ...values }, simulate },
    });
    if (result?.ok) onClose();
  }

  function submit() {
    const resized = Number(tokens) !== contextWindow;
    const untouched = resized && Number(percent) === threshold.percent;
    void review({
      percent: untouched ? undefined : Number(percent),
      contextWindow: resized ? Number(tokens) : undefined,
    });
  }

  return (
    <FormDialog
      title={t('sessions.footprint-threshold')}
      description={t('sessions.now', {
        percent: threshold.percent,
        source: thresholdSources[threshold.source],
      })}
      onClose={onClose}
      onSubmit={submit}
      extra={
        threshold.source === scope && (
          <Button onClick={() => review({ percent: null })}>
            {t('sessions.remove-threshold')}
          </Button>
        )
      }
    >
      <Field label={t('sessions.warn-above')}>
        <Input
          autoFocus
          required
          type="number"
          min={0.1}
          max={100}
          step="any"
          value={percent}
          onChange={(event) => setPercent(event.target.value)}
        />
      </Field>
      <Field label={t('sessions.applies-to')}>
        <Select value={scope} onChange={(event) => setScope(event.target.value)}>
          <option value="session">{t('sessions.this-session')}</option>
          <option value="all_sessions">{t('sessions.all-sessions')}</option>
        </Select>
      </Field>
      <Field
        label={t('sessions.context-window-tokens')}
        hint={t('sessions.window-hint', {
          windowSource: windowSources[session.windowSource],
        })}
      >
        <Input
          required
          type="number"
          min={1000}
          max={100_000_000}
          value={tokens}
          onChange={(event) => setTokens(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
