import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import type { ActionOf } from '@/lib/contract/write';
import type { SessionView, Threshold, WindowSource } from '@/lib/contract/views/sessions';
import { FormDialog } from './form-dialog';
import { useSimulation } from './simulation';

export const thresholdSources: Record<Threshold['source'], string> = {
  session: 'set for this session in profil/session-footprint.md',
  all_sessions: 'set for all sessions in profil/session-footprint.md',
  manifest: 'from the manifest’s context_target',
  default: 'the default',
};

export const windowSources: Record<WindowSource, string> = {
  setting: 'the window set for this brain',
  reported: 'the window that sessions report',
  default: 'the default window',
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
      title: 'Change the threshold',
      confirmLabel: 'Save',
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
      title="Footprint threshold"
      description={`Now ${threshold.percent}%, ${thresholdSources[threshold.source]}.`}
      onClose={onClose}
      onSubmit={submit}
      extra={
        threshold.source === scope && (
          <Button onClick={() => review({ percent: null })}>Remove threshold</Button>
        )
      }
    >
      <Field label="Warn above (%)">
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
      <Field label="Applies to">
        <Select value={scope} onChange={(event) => setScope(event.target.value)}>
          <option value="session">This session</option>
          <option value="all_sessions">All sessions</option>
        </Select>
      </Field>
      <Field
        label="Context window (tokens)"
        hint={`Shared by every session. Now ${windowSources[session.windowSource]}.`}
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
