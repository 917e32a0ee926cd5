import { useState } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { fileDraftKey } from '@/components/write/use-file-draft';
import { useMoveDraft } from '@/lib/client/drafts';
import { readQueryParam, setQueryParams } from '@/lib/client/location';
import type { Action } from '@/lib/contract/write';
import type { Draft } from './draft';
import { FormDialog } from './form-dialog';
import { useSimulation } from './simulation';
import { sessionDraftKey } from './use-stored-draft';

export interface Naming {
  verb: 'Create' | 'Duplicate' | 'Rename';
  source?: { id: string; path: string; revision: string };
}

export default function NameDialog({ verb, source, onClose }: Naming & { onClose(): void }) {
  const [text, setText] = useState(
    verb === 'Duplicate' ? `${source?.id}-copy` : (source?.id ?? ''),
  );
  const [description, setDescription] = useState('');
  const name = text.trim();
  const renames = verb === 'Rename' && source !== undefined;
  const moveDraft = useMoveDraft();
  const simulate = useSimulation();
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
    const result = await reviewWrite({ title, confirmLabel: verb, request: { action, simulate } });
    if (!result?.ok) return;
    onClose();
    if (renames) {
      const { path = source.path, revision = source.revision } = result;
      moveDraft(fileDraftKey(source.path), fileDraftKey(path));
      // A rename changes no entry, so edits made on the version before it still hold.
      moveDraft<Draft>(sessionDraftKey(source.id), sessionDraftKey(name), (draft) =>
        draft.revision === source.revision ? { ...draft, revision } : draft,
      );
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
