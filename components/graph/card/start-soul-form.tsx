import { Form } from '@/components/ui/form';
import { TextareaField } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { WriteButton } from '@/components/write/write-button';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';

export function StartSoulForm({ agent }: { agent: string }) {
  const [core = '', setCore] = useDraft<string>(`soul:${agent}`);

  async function start() {
    const result = await reviewWrite({
      title: t('graph.start-soul', { agent }),
      confirmLabel: t('graph.start-the-soul'),
      request: { action: { type: 'soul.start', agent, core } },
    });
    if (result?.ok) setCore(undefined);
  }

  return (
    <Form aria-label={t('graph.start-a-soul')} onSubmit={start} className="grid gap-3">
      <p className="text-muted">{t('graph.no-soul', { agent })}</p>
      <TextareaField
        label={t('graph.immutable-core')}
        hint={t('graph.immutable-core-hint')}
        rows={6}
        maxLength={5000}
        placeholder={t('graph.immutable-core-placeholder')}
        value={core}
        onChange={(typed) => setCore(typed || undefined)}
      />
      <WriteButton
        type="submit"
        variant="primary"
        className="justify-self-end"
        disabled={!core.trim()}
      >
        {t('ui.review')}
      </WriteButton>
    </Form>
  );
}
