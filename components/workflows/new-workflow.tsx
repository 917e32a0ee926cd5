import { useState } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { InputField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SelectField } from '@/components/ui/select';
import EditorDialog from '@/components/write/editor-dialog';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Ambient, StepAgent, WorkflowView } from '@/lib/contract/views/workflows';
import { AgentSwitches } from './agent-switches';
import {
  agentsFor,
  castAmong,
  checksAmong,
  recipes,
  recipeText,
  roles,
  type Cast,
} from './recipes';

function problemWith(name: string, workflows: WorkflowView[]): string | undefined {
  if (name && !/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(name)) {
    return t('workflows.name-invalid');
  }
  const taken = workflows.some(({ id }) => id.toLowerCase() === name.toLowerCase());
  return taken ? t('workflows.name-taken') : undefined;
}

function freeName(base: string, workflows: WorkflowView[]): string {
  let name = base;
  for (let repeat = 2; problemWith(name, workflows); repeat++) name = `${base}-${repeat}`;
  return name;
}

function labelOf({ id, builtIn, status }: StepAgent): string {
  if (builtIn) return t('workflows.built-in', { id });
  return status ? `${id} (${status})` : id;
}

interface Props {
  board: Ambient;
  onClose(): void;
}

export default function NewWorkflow({ board, onClose }: Props) {
  // The name leads back to the unsaved text, which is kept by path.
  const [typed, setTyped] = useDraft<string>('new-workflow');
  const [recipe, setRecipe] = useState(recipes[0]);
  const [picked, setPicked] = useState<Cast>({});
  const [writing, setWriting] = useState<{ name: string; text: string }>();
  const agents = useView('step-agents').data?.agents;
  const cast = { ...castAmong(agents ?? []), ...picked };
  const text = typed ?? freeName(recipe.id, board.workflows);
  const name = text.trim();
  const error = problemWith(name, board.workflows);
  const checks = recipe.roles.length === 0 ? checksAmong(agents ?? []) : undefined;
  const workers = checks ?? recipe.roles.map((role) => cast[role]);
  const isEmpty = checks?.length === 0;

  if (writing) {
    const showSaved = () => {
      setTyped(undefined);
      onClose();
      setQueryParams({ workflow: writing.name, offset: null });
    };
    return (
      <EditorDialog
        description={t('workflows.editor-hint')}
        path={`workflows/${writing.name}.yml`}
        initialText={writing.text}
        onSaved={showSaved}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      size="md"
      title={t('workflows.new-workflow')}
      description={t('workflows.path-preview', {
        name: name || `<${t('workflows.name-placeholder')}>`,
      })}
      onClose={onClose}
      className="grid gap-4 sm:grid-cols-2"
      submitLabel={t('workflows.continue')}
      disabled={!name || !agents || isEmpty || Boolean(error)}
      onSubmit={() => setWriting({ name, text: recipeText(recipe, name, cast, agents ?? []) })}
    >
      <fieldset className="col-span-full grid gap-2 sm:grid-cols-2">
        <legend className="mb-1.5 text-xs font-medium">{t('workflows.recipe')}</legend>
        {recipes.map((each) => (
          <label
            key={each.id}
            className="flex cursor-pointer items-start gap-2.5 rounded-md border p-2.5 has-checked:border-accent"
          >
            <input
              type="radio"
              name="recipe"
              className="mt-1 accent-accent"
              checked={each === recipe}
              onChange={() => setRecipe(each)}
            />
            <span>
              <span className="block text-sm font-medium">{each.title}</span>
              <span className="block text-xs text-muted">{each.description}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <InputField
        label={t('workflows.name')}
        error={error}
        className="col-span-full"
        maxLength={80}
        value={text}
        onChange={setTyped}
      />
      {recipe.roles.map((role) => (
        <SelectField
          key={role}
          label={roles[role].label}
          value={cast[role]}
          onChange={(next) => setPicked({ ...picked, [role]: next })}
          none={t('workflows.any-worker')}
          options={Object.fromEntries(
            agentsFor(role, agents ?? []).map((each) => [each.id, labelOf(each)]),
          )}
        />
      ))}
      <div className="col-span-full grid gap-4 empty:hidden">
        {agents && isEmpty && <Notice tone="warn">{t('workflows.built-ins-blocked')}</Notice>}
        <AgentSwitches
          agents={board.agents.filter(({ id }) => workers.includes(id))}
          canSwitch={board.canSwitch}
        />
      </div>
    </FormDialog>
  );
}
