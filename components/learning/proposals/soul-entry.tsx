import { Badge } from '@/components/ui/badge';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { soulKinds, SoulEntry as Entry } from '@/lib/contract/actions/learning';
import type { ProposalView } from '@/lib/contract/views/learning';
import type { Modification } from './use-modification';

const meanings: Record<(typeof soulKinds)[number], string> = {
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
  const bind = (name: keyof Entry) => ({
    value: entry[name],
    onChange: (event: { target: { value: string } }) =>
      onChange({ ...entry, [name]: event.target.value }),
  });
  return (
    <div className="grid grid-cols-1 gap-3">
      <Field label={t('learning.kind')}>
        <Select {...bind('kind')}>
          {Object.entries(meanings).map(([kind, meaning]) => (
            <option key={kind} value={kind}>
              {kind} ({meaning})
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('learning.context')}>
        <Input maxLength={120} {...bind('context')} />
      </Field>
      <Field label={t('learning.description')} hint={t('learning.description-hint')}>
        <Textarea autoFocus={autoFocus} rows={5} maxLength={1000} {...bind('description')} />
      </Field>
      <Field label={t('learning.impact')}>
        <Textarea maxLength={500} {...bind('impact')} />
      </Field>
    </div>
  );
}
