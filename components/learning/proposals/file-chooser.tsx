import { useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { InputField } from '@/components/ui/input';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

export function FileChooser({ onChoose }: { onChoose(path: string): void }) {
  const listId = useId();
  const [typed, setTyped] = useState('');
  const path = typed.trim();
  const { data } = useView('search', path ? { q: path, limit: 12 } : null, { keepPrevious: true });
  const found = data?.results.filter(({ kind }) => ['manifest', 'workflow', 'note'].includes(kind));

  return (
    <Form onSubmit={() => onChoose(path)} className="grid justify-items-start gap-2">
      <InputField
        label={t('learning.file-to-change')}
        hint={t('learning.target-field-hint')}
        className="w-full"
        autoFocus
        list={listId}
        placeholder="contexts/session-work.yml"
        value={typed}
        onChange={setTyped}
      />
      <datalist id={listId}>
        {found?.map((result) => result.path && <option key={result.path} value={result.path} />)}
      </datalist>
      <Button type="submit" disabled={!path}>
        {t('learning.open-file')}
      </Button>
    </Form>
  );
}
