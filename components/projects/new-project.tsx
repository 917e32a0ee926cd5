import { FormDialog } from '@/components/ui/form-dialog';
import { InputField, TextField } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { slug } from '@/lib/base/text/spelling';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';

const LONGEST_ID = 100;
const HEADINGS = [t('projects.heading-state'), t('projects.heading-decisions')];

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
      title: t('projects.create-the-project', { id }),
      confirmLabel: t('projects.create'),
      request: {
        action: {
          type: 'project.create',
          id,
          title,
          summary: summary.trim() || undefined,
          headings: HEADINGS,
        },
      },
    });
    if (!result?.ok) return;
    setDraft(undefined);
    setQueryParams({ new: null, offset: null });
    setQueryParams({ project: id }, { push: true });
  }

  return (
    <FormDialog
      title={t('projects.new-project')}
      description={t('projects.template-hint')}
      onSubmit={review}
      onClose={onClose}
    >
      <TextField
        label={t('projects.name')}
        autoFocus
        required
        maxLength={500}
        value={title}
        onChange={(text) => setDraft({ ...draft, title: text })}
      />
      <TextField
        label={t('projects.id')}
        hint={id ? t('projects.path-preview', { id }) : t('projects.id-hint')}
        required
        maxLength={LONGEST_ID}
        pattern="[\p{L}\p{N}][\p{L}\p{N}._\-]*"
        title={t('projects.id-hint')}
        value={id}
        onChange={(text) => setDraft({ ...draft, id: text })}
      />
      <InputField
        label={t('projects.description-field')}
        maxLength={500}
        value={summary}
        onChange={(summary) => setDraft({ ...draft, summary })}
      />
    </FormDialog>
  );
}
