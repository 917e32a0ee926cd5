import { useState, type FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { Switch } from '@/components/ui/switch';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { Extract } from '@/lib/contract/actions/proactive';
import type { Distillation } from '@/lib/contract/views/distillation';

const kinds: [Extract, string][] = [
  ['decisions', t('distillation.decisions')],
  ['code_changes', t('distillation.code-changes')],
  ['todos', t('distillation.to-dos')],
];

export function Settings({ distillation }: { distillation: Distillation }) {
  const { enabled, model, extract, canSet } = distillation;
  const action = useAction();
  const disabled = action.disabled || !canSet;
  const [typed, setTyped] = useState<string>();
  const edited = typed !== undefined && typed.trim() !== model;

  async function saveModel(event: FormEvent) {
    event.preventDefault();
    const result = await action.send({ type: 'distill.set', model: typed?.trim() });
    if (result.ok) setTyped(undefined);
  }

  function toggle(kind: Extract) {
    const others = extract.filter((each) => each !== kind);
    const next = extract.includes(kind) ? others : [...others, kind];
    void action.send({ type: 'distill.set', extract: next });
  }

  return (
    <Section
      title={t('distillation.settings')}
      actions={
        <>
          {enabled ? t('distillation.on') : t('distillation.off')}
          <Switch
            aria-label={t('distillation.distillation')}
            checked={enabled}
            disabled={disabled}
            onCheckedChange={(on) => void action.send({ type: 'distill.set', enabled: on })}
          />
        </>
      }
    >
      <div className="grid gap-4 text-sm">
        <form onSubmit={saveModel} className="flex items-end gap-2">
          <Field label={t('distillation.ollama-model')} className="flex-1">
            <Input
              required
              spellCheck={false}
              value={typed ?? model}
              readOnly={disabled}
              onChange={(event) => setTyped(event.target.value)}
            />
          </Field>
          <Button type="submit" disabled={disabled || !edited}>
            {t('distillation.save')}
          </Button>
        </form>
        <fieldset>
          <legend className="mb-1.5 text-xs font-medium">{t('distillation.extract-label')}</legend>
          <div className="flex flex-wrap gap-x-4 gap-y-1.5">
            {kinds.map(([kind, label]) => (
              <Checkbox
                key={kind}
                checked={extract.includes(kind)}
                disabled={disabled || (extract.length === 1 && extract.includes(kind))}
                onChange={() => toggle(kind)}
              >
                {label}
              </Checkbox>
            ))}
          </div>
        </fieldset>
        <p className="text-xs text-muted">
          {canSet ? t('distillation.settings-hint') : t('distillation.settings-read-only')}
        </p>
      </div>
    </Section>
  );
}
