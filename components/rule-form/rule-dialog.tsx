import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { reviewWrite } from '@/components/write/review-write';
import { WriteButton } from '@/components/write/write-button';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { RuleDraft } from '@/lib/contract/actions/rules';
import { limits } from '@/lib/contract/limits';
import { RuleFields } from './rule-fields';

export default function RuleDialog({ start, onClose }: { start: RuleDraft; onClose(): void }) {
  const origin = [start.project, start.agent, start.text.slice(0, 80)].join(':');
  const [rule = start, setRule] = useDraft<RuleDraft>(`rule:${origin}`);
  const { length } = rule.text.trim();

  function close() {
    setRule(undefined);
    onClose();
  }

  async function review() {
    const result = await reviewWrite({
      title: t('rules.review-title'),
      confirmLabel: t('rules.confirm'),
      request: { action: { type: 'rule.create', ...rule } },
    });
    if (result?.ok) close();
  }

  return (
    <Dialog
      title={t('rules.dialog-title')}
      description={t('rules.dialog-hint')}
      onClose={onClose}
      footer={
        <>
          <Button onClick={close}>{t('ui.cancel')}</Button>
          <WriteButton
            variant="primary"
            disabled={length === 0 || length > limits.ruleLength}
            onClick={review}
          >
            {t('ui.review')}
          </WriteButton>
        </>
      }
    >
      <RuleFields rule={rule} onChange={setRule} />
    </Dialog>
  );
}
