import { FormDialog } from '@/components/sessions/form-dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { TextField } from '@/components/ui/text-field';
import { reviewWrite } from '@/components/write/review-write';
import { slug } from '@/lib/base/text/spelling';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';

const LONGEST_ID = 100;

interface Props {
  /** For a project that has to-dos, and no note yet. */
  initialId: string | null;
  onClose(): void;
}

export default function NewProject({ initialId, onClose }: Props) {
  const [draft, setDraft] = useDraft<{ title?: string; id?: string; summary?: string }>(
    `new-project:${initialId ?? ''}`,
  );
  const { title = initialId ?? '', summary = '' } = draft ?? {};
  const id = draft?.id ?? initialId ?? slug(title).slice(0, LONGEST_ID);

  async function review() {
    const result = await reviewWrite({
      title: `Create the project ${id}`,
      confirmLabel: 'Create',
      request: {
        action: { type: 'project.create', id, title, summary: summary.trim() || undefined },
      },
    });
    if (!result?.ok) return;
    setDraft(undefined);
    setQueryParams({ new: null, offset: null });
    setQueryParams({ project: id }, { push: true });
  }

  return (
    <FormDialog
      title="New project"
      description="Its note starts from the brain’s template, if there is one."
      onSubmit={review}
      onClose={onClose}
    >
      <TextField
        label="Name"
        autoFocus
        required
        maxLength={500}
        value={title}
        onChange={(text) => setDraft({ ...draft, title: text })}
      />
      <TextField
        label="Id"
        hint={
          id
            ? `Its note will be projets/${id}.md.`
            : 'Letters, digits, dots, dashes and underscores.'
        }
        required
        maxLength={LONGEST_ID}
        pattern="[\p{L}\p{N}][\p{L}\p{N}._\-]*"
        title="Letters, digits, dots, dashes and underscores."
        value={id}
        onChange={(text) => setDraft({ ...draft, id: text })}
      />
      <Field label="What it is (optional)">
        <Input
          maxLength={500}
          value={summary}
          onChange={({ target }) => setDraft({ ...draft, summary: target.value })}
        />
      </Field>
    </FormDialog>
  );
}
