import { useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import type { WorkflowView } from '@/lib/contract/views/workflows';
import { starterText, type Form } from './starters';
import WorkflowEditor from './workflow-editor';

const hints: Record<Form, string> = {
  chain: 'Steps in order, with gates between them.',
  fan_out: 'The same task for each item of a list.',
};

function problemWith(name: string, workflows: WorkflowView[]): string | undefined {
  if (name && !/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(name)) {
    return 'Start with a letter or a digit, and use no spaces or slashes.';
  }
  const taken = workflows.some(({ id }) => id.toLowerCase() === name.toLowerCase());
  return taken ? 'A workflow has this name already. Choose another.' : undefined;
}

interface Props {
  workflows: WorkflowView[];
  onClose(): void;
}

export default function NewWorkflow({ workflows, onClose }: Props) {
  const formId = useId();
  // The name leads back to the unsaved text, which is kept by path.
  const [text = '', setText] = useDraft<string>('new-workflow');
  const [form, setForm] = useState<Form>('chain');
  const [picked, pick] = useState<string>();
  const [writing, setWriting] = useState(false);
  const agents = (useView('graph').data?.nodes ?? []).filter(
    ({ zone }) => zone !== 'human' && zone !== 'core',
  );
  const agent =
    picked ??
    agents.find(({ zone, locked, status }) => zone === 'project' && !locked && !status)?.id;
  const worker = agent ?? agents[0]?.id ?? 'agent';
  const name = text.trim();
  const error = problemWith(name, workflows);

  function showSaved() {
    setText(undefined);
    onClose();
    setQueryParams({ workflow: name, offset: null });
  }

  if (writing) {
    return (
      <WorkflowEditor
        path={`workflows/${name}.yml`}
        initialText={starterText(form, name, worker)}
        onSaved={showSaved}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog
      size="sm"
      title="New workflow"
      description={`It will be workflows/${name || '<name>'}.yml.`}
      onClose={onClose}
      footer={
        <Button variant="primary" type="submit" form={formId} disabled={!name || Boolean(error)}>
          Continue
        </Button>
      }
    >
      <form
        id={formId}
        className="grid gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          setWriting(true);
        }}
      >
        <Field label="Name" error={error}>
          <Input autoFocus maxLength={80} value={text} onChange={(e) => setText(e.target.value)} />
        </Field>
        <Field label="Form" hint={hints[form]}>
          <Select value={form} onChange={(event) => setForm(event.target.value as Form)}>
            <option value="chain">Chain</option>
            <option value="fan_out">Fan-out</option>
          </Select>
        </Field>
        <Field label="Agent" hint="Who does the work. You can name others in the text.">
          <Select value={worker} onChange={(event) => pick(event.target.value)}>
            {agents.map(({ id, status }) => (
              <option key={id} value={id}>
                {status ? `${id} (${status})` : id}
              </option>
            ))}
          </Select>
        </Field>
      </form>
    </Dialog>
  );
}
