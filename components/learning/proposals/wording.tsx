import { TextLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { ActionButton } from '@/components/write/write-button';
import { runHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';
import type { Modification } from './use-modification';

interface Props {
  proposal: ProposalView;
  modification: Modification;
}

/** A model's wording of a rule. It is a suggestion, which the person may take into their own version. */
export function Wording({ proposal, modification }: Props) {
  const { id, wording, rule, canDecide } = proposal;
  if (!wording || !rule || !canDecide) return null;
  const { canAsk, run, local, isUnderWay, suggestion } = wording;
  const ask = canAsk && (
    <ActionButton size="sm" action={{ type: 'proposal.word', id }}>
      {t('corrections.word', { isLocal: !!local })}
    </ActionButton>
  );
  if (!run && !local?.isAsked) return ask && <p>{ask}</p>;

  function take(text: string) {
    if (!modification.draft) modification.start();
    modification.update({ rule: { ...modification.rule, text } });
  }

  return (
    <Section title={t('corrections.wording-title')} actions={ask}>
      {suggestion ? (
        <div className="grid justify-items-start gap-2 wrap-anywhere">
          <p className="font-medium">{suggestion.text}</p>
          <p className="text-muted">
            {t('corrections.wording-rests-on', { quote: suggestion.quote })}
          </p>
          <Button size="sm" onClick={() => take(suggestion.text)}>
            {t('corrections.use-wording')}
          </Button>
        </div>
      ) : (
        <p className="text-muted">
          {isUnderWay
            ? t('corrections.wording-under-way')
            : (local?.trouble ?? t('corrections.wording-unfounded'))}{' '}
          {run && <TextLink href={runHref(run)}>{t('corrections.open-job')}</TextLink>}
        </p>
      )}
    </Section>
  );
}
