import clsx from 'clsx';
import { Check } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { TextareaField } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { SelectField } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import { reviewWrite } from '@/components/write/review-write';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import { reviewGate } from './grants';

const COACH_LEVELS = ['boot', 'full', 'L2'];

interface Props {
  gates: Gates;
  tier: TierView;
  disabled: boolean;
}

export function TierCard({ gates, tier, disabled }: Props) {
  const { id, coachLevel } = tier;
  const active = gates.tier === id;
  const parents = gates.tiers.map((each) => each.id).filter((other) => other !== id);

  const set = (field: 'coach_level' | 'extends' | 'distillation', value: string | boolean | null) =>
    reviewGate(gates, t('gates.change-setting', { field, id }), { tier: id, field, value });
  const activate = () =>
    reviewWrite({
      title: t('gates.activate-tier', { id }),
      request: { action: { type: 'tier.set', tier: id } },
    });

  return (
    <Section
      title={id}
      className={clsx(active && 'border-accent/60')}
      actions={
        active ? (
          <Badge tone="accent" icon={Check}>
            {t('gates.active')}
          </Badge>
        ) : (
          <Button size="sm" disabled={disabled} onClick={activate}>
            {t('gates.make-active')}
          </Button>
        )
      }
    >
      <fieldset disabled={disabled} className="grid min-w-0 grid-cols-2 gap-3">
        <Description gates={gates} tier={tier} />
        <SelectField
          label={t('gates.coach-level')}
          value={coachLevel}
          none={coachLevel === null ? t('gates.not-set') : undefined}
          options={COACH_LEVELS}
          onChange={(level) => set('coach_level', level)}
        />
        <SelectField
          label={t('gates.extends')}
          value={tier.extends}
          onChange={(picked) => set('extends', picked || null)}
          none={t('gates.nothing')}
          options={parents}
        />
        <label className="col-span-2 flex items-center justify-between text-xs font-medium">
          {t('gates.distillation')}
          <Switch checked={tier.distillation} onCheckedChange={(on) => set('distillation', on)} />
        </label>
      </fieldset>
    </Section>
  );
}

function Description({ gates, tier }: Omit<Props, 'disabled'>) {
  const [draft, setDraft] = useDraft<string>(`tier-description:${tier.id}`);
  const value = draft ?? tier.description;
  async function save() {
    const setting = { tier: tier.id, field: 'description', value } as const;
    const result = await reviewGate(gates, t('gates.describe', { id: tier.id }), setting);
    if (result?.ok) setDraft(undefined);
  }
  return (
    <Form onSubmit={save} className="col-span-2 grid grid-cols-1 gap-2">
      <TextareaField
        label={t('gates.description')}
        value={value}
        rows={3}
        className="field-sizing-content min-h-24 resize-none"
        maxLength={300}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          if (draft !== undefined) event.currentTarget.form?.requestSubmit();
        }}
        onChange={(typed) => {
          const text = typed.replaceAll('\n', ' ');
          setDraft(text === tier.description ? undefined : text);
        }}
      />
      {value !== tier.description && <Button type="submit">{t('gates.save')}</Button>}
    </Form>
  );
}
