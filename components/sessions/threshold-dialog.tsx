import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import { InputField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';
import type { SessionView, Threshold, WindowSource } from '@/lib/contract/views/sessions';
import type { ActionOf } from '@/lib/contract/write';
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
      <InputField
        label={t('sessions.warn-above')}
        autoFocus
        required
        type="number"
        min={0.1}
        max={100}
        step="any"
        value={percent}
        onChange={setPercent}
      />
      <SelectField
        label={t('sessions.applies-to')}
        value={scope}
        onChange={setScope}
        options={{ session: t('sessions.this-session'), all_sessions: t('sessions.all-sessions') }}
      />
      <InputField
        label={t('sessions.context-window-tokens')}
        hint={t('sessions.window-hint', { windowSource: windowSources[session.windowSource] })}
        required
        type="number"
        min={1000}
        max={100_000_000}
        value={tokens}
        onChange={setTokens}
      />
    </FormDialog>
  );
}
