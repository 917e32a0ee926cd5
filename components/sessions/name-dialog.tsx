import { useState } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { InputField } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { Action } from '@/lib/contract/write';
import { withRename } from './renames';
import { useSimulation } from './simulation';
import { useRenames } from './use-renames';

export interface Naming {
  verb: 'create' | 'duplicate' | 'rename';
  source?: { id: string; path: string; revision: string };
}

const verbs = {
  create: t('sessions.create'),
  duplicate: t('sessions.duplicate'),
  rename: t('sessions.rename'),
};

export default function NameDialog({ verb, source, onClose }: Naming & { onClose(): void }) {
  const [text, setText] = useState(
    verb === 'duplicate' ? `${source?.id}-copy` : (source?.id ?? ''),
  );
  const [description, setDescription] = useState('');
  const name = text.trim();
  const renames = verb === 'rename' && source !== undefined;
  const [, setRenames] = useRenames();
  const simulate = useSimulation();
  const title = !source
    ? t('sessions.create-a-session')
    : renames
      ? t('sessions.rename-id', { id: source.id })
      : t('sessions.duplicate-id', { id: source.id });

  async function submit() {
    const action: Action = renames
      ? { type: 'session.rename', session: source.id, to: name, revision: source.revision }
      : {
          type: 'session.create',
          session: name,
          from: source?.id,
          description: description.trim() || undefined,
        };
    const result = await reviewWrite({
      title,
      confirmLabel: verbs[verb],
      request: { action, simulate },
    });
    if (!result?.ok) return;
    onClose();
    if (!renames) return setQueryParams({ session: name }, { push: true });
    const from = { id: source.id, path: source.path, revision: source.revision };
    const { path = from.path, revision = from.revision } = result;
    setRenames((known = []) => withRename(known, from, { id: name, path, revision }));
  }

  return (
    <FormDialog
      title={title}
      description={t('sessions.path-preview', { name: name || t('sessions.name-placeholder') })}
      onSubmit={submit}
      onClose={onClose}
    >
      <InputField
        label={t('sessions.name')}
        hint={t('sessions.name-hint')}
        autoFocus
        required
        maxLength={100}
        pattern="\s*[\p{L}\p{N}][\p{L}\p{N}._\-]*\s*"
        title={t('sessions.name-invalid')}
        value={text}
        onChange={setText}
      />
      {!renames && (
        <InputField
          label={t('sessions.description')}
          hint={t('sessions.optional')}
          maxLength={300}
          value={description}
          onChange={setDescription}
        />
      )}
    </FormDialog>
  );
}
