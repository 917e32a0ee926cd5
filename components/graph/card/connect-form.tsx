import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { OptionGroup, Select } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Ends } from './patch-dialog';

export function ConnectForm({ id, onPatch }: { id: string; onPatch(ends: Ends): void }) {
  const { ipcIsMatrix } = useBrainTraits();
  const [direction, setDirection] = useState<'to' | 'from'>('to');
  const [chosen, choose] = useState('');
  const choices = useView('connections/{id}', { id }).data?.[direction];
  const { ready = [], needPatch = [] } = choices ?? {};
  const offered = [...ready, ...needPatch];
  const peer = offered.includes(chosen) ? chosen : '';
  const connects = peer ? ready.includes(peer) : ready.length > 0 || needPatch.length === 0;

  async function submit() {
    const [from, to] = direction === 'to' ? [id, peer] : [peer, id];
    if (!connects) return onPatch({ from, to });
    await reviewWrite({
      title: t('graph.connect-pair', { from, to }),
      confirmLabel: t('graph.connect'),
      request: { action: { type: 'route.set', from, to, enabled: true } },
    });
  }

  return (
    <Form
      aria-label={t('graph.add-a-route')}
      onSubmit={submit}
      className="flex flex-wrap gap-x-2 gap-y-1.5"
    >
      <Select
        aria-label={t('graph.direction')}
        className="shrink-0"
        value={direction}
        options={{ to: t('graph.to'), from: t('graph.from') }}
        onChange={setDirection}
      />
      <Select
        aria-label={t('graph.agent-to-connect')}
        className="min-w-0 flex-1"
        disabled={offered.length === 0}
        value={peer}
        onChange={choose}
      >
        <option value="" disabled>
          {choices && offered.length === 0
            ? t('graph.all-are-connected')
            : t('graph.choose-an-agent')}
        </option>
        <OptionGroup label={t('graph.ready-to-connect')} options={ready} />
        <OptionGroup label={t('graph.needs-patch')} options={needPatch} />
      </Select>
      <Button type="submit" disabled={!peer}>
        {connects ? t('graph.connect') : t('graph.show-the-patch')}
      </Button>
      <p className="basis-full text-xs text-muted">
        {ipcIsMatrix ? t('graph.connect-hint') : t('graph.open-matrix-hint')}
      </p>
    </Form>
  );
}
