import { Checkbox } from '@/components/ui/checkbox';
import { Code } from '@/components/ui/code';
import { InSettings } from '@/components/ui/in-settings';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { Switch } from '@/components/ui/switch';
import { useAction } from '@/components/write/use-action';
import { rich, t } from '@/lib/client/words';
import type { Extract } from '@/lib/contract/actions/proactive';
import type { Distillation } from '@/lib/contract/views/distillation';

const kinds: [Extract, string][] = [
  ['decisions', t('distillation.decisions')],
  ['code_changes', t('distillation.code-changes')],
  ['todos', t('distillation.to-dos')],
];

export function Settings({ distillation }: { distillation: Distillation }) {
  const { enabled, model, formerModel, extract, canSet } = distillation;
  const action = useAction();
  const disabled = action.disabled || !canSet;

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
        <p>
          {rich('distillation.model-hint', { code: <Code />, model, inSettings: <InSettings /> })}
        </p>
        {formerModel && canSet && (
          <Notice>{rich('distillation.former-model-hint', { code: <Code />, formerModel })}</Notice>
        )}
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
