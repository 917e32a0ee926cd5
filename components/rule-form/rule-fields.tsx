import { Field } from '@/components/ui/field';
import { Textarea, TextField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { RuleDraft } from '@/lib/contract/actions/rules';
import { limits } from '@/lib/contract/limits';

interface Props {
  rule: RuleDraft;
  onChange(rule: RuleDraft): void;
}

export function RuleFields({ rule, onChange }: Props) {
  const projects = useView('projects', { limit: 1000 }).data?.projects ?? [];
  const nodes = useView('graph').data?.nodes ?? [];
  const forAgent = useView('rules').data?.canCreateForAgent;
  const set = (name: keyof RuleDraft) => (value: string | undefined) =>
    onChange({ ...rule, [name]: value || undefined });
  const excess = rule.text.trim().length - limits.ruleLength;
  return (
    <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
      <Field
        className="sm:col-span-2"
        label={t('rules.text-label')}
        hint={excess > 0 ? t('rules.text-too-long', { excess }) : t('rules.text-hint')}
      >
        <Textarea
          autoFocus
          rows={3}
          placeholder={t('rules.text-placeholder')}
          value={rule.text}
          onChange={(text) => onChange({ ...rule, text })}
        />
      </Field>
      <SelectField
        label={t('rules.project-label')}
        none={t('rules.every-project')}
        options={projects.map(({ id }) => id).sort()}
        value={rule.project}
        onChange={set('project')}
      />
      <SelectField
        label={t('rules.agent-label')}
        none={t('rules.every-agent')}
        options={nodes
          .filter(({ zone }) => forAgent && zone !== 'human' && zone !== 'core')
          .map(({ id }) => id)
          .sort()}
        value={rule.agent}
        onChange={set('agent')}
      />
      <TextField
        label={t('rules.command-label')}
        hint={t('rules.command-hint')}
        maxLength={200}
        value={rule.brokenBy ?? ''}
        onChange={set('brokenBy')}
      />
      <TextField
        label={t('rules.pattern-label')}
        hint={t('rules.pattern-hint')}
        maxLength={200}
        value={rule.brokenByEdit ?? ''}
        onChange={set('brokenByEdit')}
      />
    </div>
  );
}
