import { Badge } from '@/components/ui/badge';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import type { soulKinds, SoulEntry as Entry } from '@/lib/contract/actions/learning';
import type { ProposalView } from '@/lib/contract/views/learning';
import type { Modification } from './use-modification';

const meanings: Record<(typeof soulKinds)[number], string> = {
  RÉSONANCE: 'confirms the soul',
  TENSION: 'strains it',
  DÉPLACEMENT: 'shifts it',
  'GARDE-FOU ACTIVÉ': 'a safeguard held',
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
      <Section title="Proposed entry" actions={`Session ${soul.session}`}>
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
            <p className="text-muted">Impact: {impact}</p>
          </div>
        )}
      </Section>
      <Section title={`Immutable core of ${soul.agent}`}>
        {soul.core ? (
          <Markdown>{soul.core}</Markdown>
        ) : (
          <p className="text-muted">This agent’s soul states no immutable core to compare with.</p>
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
      <Field label="Kind">
        <Select {...bind('kind')}>
          {Object.entries(meanings).map(([kind, meaning]) => (
            <option key={kind} value={kind}>
              {kind} ({meaning})
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Context">
        <Input maxLength={120} {...bind('context')} />
      </Field>
      <Field label="Description" hint="One to four sentences.">
        <Textarea autoFocus={autoFocus} rows={5} maxLength={1000} {...bind('description')} />
      </Field>
      <Field label="Impact">
        <Textarea maxLength={500} {...bind('impact')} />
      </Field>
    </div>
  );
}
