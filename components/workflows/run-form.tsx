import { Play } from 'lucide-react';
import { InlineLink } from '@/components/ui/app-link';
import { FormDialog } from '@/components/ui/form-dialog';
import { TextareaField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SelectField } from '@/components/ui/select';
import { useAction } from '@/components/write/use-action';
import { useDraft } from '@/lib/client/drafts';
import { rich, t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { WorkflowInput } from '@/lib/contract/inputs';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { showRun } from './show-run';

interface InputProps {
  input: WorkflowInput;
  value: string;
  autoFocus: boolean;
  onChange(value: string): void;
}

function WorkflowField({ input, ...control }: InputProps) {
  const { label, description, required, options } = input;
  const isOptional = !required && input.default === undefined;
  const field = {
    label: isOptional ? t('workflows.optional-input', { label }) : label,
    hint: description,
    required,
    ...control,
  };
  const none = required ? t('workflows.choose') : t('workflows.none');
  if (options)
    return (
      <SelectField
        {...field}
        options={options}
        none={input.default === undefined ? none : undefined}
      />
    );
  return (
    <TextareaField
      {...field}
      rows={1}
      placeholder={input.default}
      className="field-sizing-content max-h-64"
    />
  );
}

interface Props {
  workflow: WorkflowView;
  projects: Ambient['projects'];
  initialProject?: string;
  /** By default the board opens the run. */
  onStarted?(run: string): void;
  onClose(): void;
}

export default function RunForm({
  workflow,
  projects,
  initialProject,
  onStarted = showRun,
  onClose,
}: Props) {
  // What was typed outlasts a visit to Settings.
  const [draft, setDraft] = useDraft<{ inputs?: Record<string, string>; project?: string }>(
    initialProject ? `run:${workflow.id}:${initialProject}` : `run:${workflow.id}`,
  );
  const { send, disabled, refusal, clearRefusal } = useAction(write);
  const typed = new Map(Object.entries(draft?.inputs ?? {}));
  const valueOf = (input: WorkflowInput) => typed.get(input.name) ?? input.default ?? '';
  const inputs = Object.fromEntries(workflow.inputs.map((input) => [input.name, valueOf(input)]));
  const withRepository = projects.filter(({ hasRepository }) => hasRepository);
  const obvious =
    workflow.inputs.length > 0 && withRepository.length === 1 ? withRepository[0] : undefined;
  const [named] = workflow.projects;
  const needsProject = workflow.usesProject || named !== undefined;
  // A named project that is unknown leaves the choice open: the obvious one would be the wrong one.
  const usual =
    named === undefined
      ? obvious
      : projects.find(({ name }) => name.toLowerCase() === named.toLowerCase());
  const project = projects.find(
    ({ name }) => name === (draft?.project ?? initialProject ?? usual?.name),
  );

  async function start() {
    const result = await send({
      type: 'run.start',
      workflow: workflow.id,
      inputs,
      project: project?.name,
    });
    if (!result.ok) return;
    setDraft(undefined);
    onClose();
    if (typeof result.run === 'string') onStarted(result.run);
  }

  return (
    <FormDialog
      title={t('workflows.run', { name: workflow.name })}
      description={workflow.description}
      onClose={onClose}
      icon={Play}
      submitLabel={t('workflows.start-run')}
      disabled={disabled}
      onChange={clearRefusal}
      onSubmit={start}
    >
      {workflow.inputs.map((input, index) => (
        <WorkflowField
          key={input.name}
          input={input}
          value={valueOf(input)}
          autoFocus={index === 0}
          onChange={(value) =>
            setDraft({ ...draft, inputs: { ...draft?.inputs, [input.name]: value } })
          }
        />
      ))}
      <SelectField
        label={t('workflows.project')}
        hint={project?.hasRepository && t('workflows.new-branch-hint')}
        required={needsProject}
        value={project?.name}
        onChange={(project) => setDraft({ ...draft, project })}
        none={needsProject ? t('workflows.choose') : t('workflows.no-project')}
        options={projects.map(({ name }) => name)}
      />
      {(project ? !project.hasRepository : withRepository.length === 0) && (
        <Notice>
          {rich('workflows.no-repository', {
            hasProject: !!project,
            name: project?.name,
            link: <InlineLink href="/settings" />,
          })}
        </Notice>
      )}
      {refusal && <Notice tone="danger">{refusal}</Notice>}
    </FormDialog>
  );
}
