import { useState } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { readQueryParam, setQueryParams } from '@/lib/client/location';
import type { Action } from '@/lib/contract/write';
import { FormDialog } from './form-dialog';
import { useStoredDraft } from './use-stored-draft';

export interface Naming {
  verb: 'Create' | 'Duplicate' | 'Rename';
  source?: { id: string; revision: string };
}

export default function NameDialog({ verb, source, onClose }: Naming & { onClose(): void }) {
  const [text, setText] = useState(
    verb === 'Duplicate' ? `${source?.id}-copy` : (source?.id ?? ''),
  );
  const [description, setDescription] = useState('');
  const name = text.trim();
  const renames = verb === 'Rename' && source !== undefined;
  const [draft, setOldDraft] = useStoredDraft(source?.id ?? '');
  const [, setNewDraft] = useStoredDraft(name);
  const title = `${verb} ${source?.id ?? 'a session'}`;

  async function submit() {
    const action: Action = renames
      ? { type: 'session.rename', session: source.id, to: name, revision: source.revision }
      : {
          type: 'session.create',
          session: name,
          from: source?.id,
          description: description.trim() || undefined,
        };
    const result = await reviewWrite({ title, confirmLabel: verb, request: { action } });
    if (!result?.ok) return;
    onClose();
    if (renames) {
      setOldDraft(undefined);
      setNewDraft(draft);
    }
    if (!renames || readQueryParam('session') === source.id) {
      setQueryParams({ session: name }, { push: !renames });
    }
  }

  return (
    <FormDialog
      title={title}
      description={`The manifest will be contexts/session-${name || '<name>'}.yml.`}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Name" hint="Letters, digits, dots, dashes and underscores.">
        <Input
          autoFocus
          required
          maxLength={100}
          pattern="\s*[\p{L}\p{N}][\p{L}\p{N}._\-]*\s*"
          title="Start with a letter or a digit, and use no spaces or slashes."
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {!renames && (
        <Field label="Description" hint="Optional.">
          <Input
            maxLength={300}
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
        </Field>
      )}
    </FormDialog>
  );
}
