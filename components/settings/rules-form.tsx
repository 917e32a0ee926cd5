import { FlaskConical } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { bindFields } from '@/components/ui/bind-fields';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Form } from '@/components/ui/form';
import { TextareaField, TextField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { announceWrite } from '@/components/write/send-write';
import { useAction } from '@/components/write/use-action';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { ProjectRules } from '@/lib/contract/project-rules';
import type { SettingsView } from '@/lib/contract/views/settings';
import type { Action } from '@/lib/contract/write';
import { AllowedCommands } from './allowed-commands';
import { RulesTest } from './rules-test';

const fieldsOf = ({ copy, setup, check, landOn }: ProjectRules) => ({
  copy: copy.join('\n'),
  setup: setup ?? '',
  check: check ?? '',
  landOn: landOn ?? '',
});

type Edits = Partial<ReturnType<typeof fieldsOf> & { allow: string[]; another: string }>;

interface Props {
  project: SettingsView['projects'][number];
  onConfirmed?(): void;
}

export function RulesForm({ project, onConfirmed }: Props) {
  const { name, suggested, test, secondOpinion } = project;
  const [edits, setEdits] = useDraft<Edits>(`rules:${name}`);
  const { send, disabled, refusal } = useAction(write);
  const edit = (more: Edits) => setEdits((now) => ({ ...now, ...more }));

  const fields = { ...fieldsOf(suggested ?? project), ...edits };
  const bind = bindFields(fields, edit);
  const rules = {
    copy: fields.copy.split('\n').flatMap((line) => line.trim() || []),
    setup: fields.setup.trim(),
    check: fields.check.trim(),
    landOn: fields.landOn.trim(),
  };
  // Until the list is edited, it suggests the check as that is now typed.
  const allow = suggested ? (edits?.allow ?? [rules.check].filter(Boolean)) : project.allow;
  const another = edits?.another ?? '';
  const withAnother = [...new Set([...allow, another.trim()])].filter(Boolean);
  const holds = (others: ProjectRules) =>
    JSON.stringify(fieldsOf(others)) === JSON.stringify(fieldsOf({ ...rules, allow }));
  const testing = test !== undefined && !test.result;
  const isTested = test && holds(test.rules);

  async function act(action: Action) {
    const result = await send(action);
    if (result.ok && action.type === 'settings.set') void announceWrite(result);
    return result.ok;
  }

  /** Once the rules are in force, a command is allowed or taken back at once. */
  async function setAllowed(next: string[], more: Edits = {}) {
    if (suggested) edit({ ...more, allow: next });
    else if (await act({ type: 'settings.set', project: { name, allow: next } })) edit(more);
  }

  async function confirm() {
    if (!(await act({ type: 'settings.set', project: { name, ...rules, allow: withAnother } })))
      return;
    setEdits(undefined);
    onConfirmed?.();
  }

  return (
    <Form className="grid grid-cols-1 gap-3 [&_*]:[font-variant-ligatures:none]" onSubmit={confirm}>
      {suggested && (
        <p className="text-sm">
          {(suggested.setup ?? suggested.check)
            ? t('rules.suggested-hint')
            : t('rules.nothing-suggested-hint')}
        </p>
      )}
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 [&_:is(input,textarea)]:font-mono">
        <TextField label={t('rules.setup')} hint={t('rules.setup-hint')} {...bind('setup')} />
        <TextField label={t('rules.check')} hint={t('rules.check-hint')} {...bind('check')} />
        <TextareaField
          label={t('rules.copy')}
          hint={t('rules.copy-hint')}
          rows={1}
          autoCapitalize="off"
          spellCheck={false}
          className="field-sizing-content max-h-40 min-h-8"
          {...bind('copy')}
        />
        <TextField label={t('rules.land-on')} hint={t('rules.land-on-hint')} {...bind('landOn')} />
      </div>
      <AllowedCommands
        commands={allow}
        another={another}
        disabled={disabled}
        onType={(another) => edit({ another })}
        onAdd={() => setAllowed(withAnother, { another: '' })}
        onTakeBack={(command) => setAllowed(allow.filter((each) => each !== command))}
      />
      {secondOpinion && (
        <Checkbox
          checked
          disabled={disabled}
          onChange={() => act({ type: 'settings.set', project: { name, secondOpinion: null } })}
        >
          {t('opinions.always-by', { by: Object.values(secondOpinion).join(' · ') })}
        </Checkbox>
      )}
      <Notice tone="warn">{t('rules.rights')}</Notice>
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" disabled={disabled}>
          {t('rules.confirm-commands')}
        </Button>
        <Button
          icon={FlaskConical}
          disabled={disabled || (testing && isTested)}
          onClick={() => act({ type: 'project.test', project: name, ...rules })}
        >
          {t('settings.test-button')}
        </Button>
        {!suggested && !holds(project) && (
          <>
            <Button variant="ghost" onClick={() => setEdits(undefined)}>
              {t('rules.discard')}
            </Button>
            <Badge tone="warn">{t('rules.not-confirmed')}</Badge>
          </>
        )}
      </div>
      <div role="status" className="empty:hidden">
        {isTested && <RulesTest {...test} />}
      </div>
    </Form>
  );
}
