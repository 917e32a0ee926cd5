import { Badge } from '@/components/ui/badge';
import { bindFields } from '@/components/ui/bind-fields';
import { InputField, TextareaField } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { SoulEntry as Entry } from '@/lib/contract/actions/learning';
import type { ProposalView } from '@/lib/contract/views/learning';
import type { Modification } from './use-modification';

const meanings: Record<string, string> = {
  RÉSONANCE: t('learning.confirms-the-soul'),
  TENSION: t('learning.strains-it'),
  DÉPLACEMENT: t('learning.shifts-it'),
  'GARDE-FOU ACTIVÉ': t('learning.a-safeguard-held'),
};

interface Props {
  soul: NonNullable<ProposalView['soul']>;
  /** Present while the person edits the entry. */
  modification?: Modification;
}

export function SoulEntry({ soul, modification }: Props) {
  const { kind, context, description, impact } = soul;
  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-2">
      <Section
        title={t('learning.proposed-entry')}
        actions={t('learning.session', { session: soul.session })}
      >
        {modification ? (
          <EntryFields
            autoFocus={modification.justStarted}
            entry={modification.draft?.soul ?? { kind, context, description, impact }}
            onChange={(entry) => modification.update({ soul: entry })}
          />
        ) : (
          <div className="grid justify-items-start gap-2 wrap-anywhere">
            <Badge tone="accent">{kind}</Badge>
            <p className="font-medium">{context}</p>
            <p>{description}</p>
            <p className="text-muted">{t('learning.impact-is', { impact })}</p>
          </div>
        )}
      </Section>
      <Section title={t('learning.immutable-core-of', { agent: soul.agent })}>
        {soul.core ? (
          <Markdown>{soul.core}</Markdown>
        ) : (
          <p className="text-muted">{t('learning.no-core-to-compare')}</p>
        )}
      </Section>
    </div>
  );
}

interface FieldsProps {
  entry: Entry;
  autoFocus: boolean;
  onChange(entry: Entry): void;
}

function EntryFields({ entry, autoFocus, onChange }: FieldsProps) {
  const bind = bindFields(entry, (change) => onChange({ ...entry, ...change }));
  return (
    <div className="grid grid-cols-1 gap-3">
      <SelectField
        label={t('learning.kind')}
        {...bind('kind')}
        options={Object.keys(meanings)}
        labelOf={(kind) => `${kind} (${meanings[kind]})`}
      />
      <InputField label={t('learning.context')} maxLength={120} {...bind('context')} />
      <TextareaField
        label={t('learning.description')}
        hint={t('learning.description-hint')}
        autoFocus={autoFocus}
        rows={5}
        maxLength={1000}
        {...bind('description')}
      />
      <TextareaField label={t('learning.impact')} maxLength={500} {...bind('impact')} />
    </div>
  );
}
