import { useId, useState } from 'react';
import { RuleFields } from '@/components/rule-form/rule-fields';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Form } from '@/components/ui/form';
import { InputField } from '@/components/ui/input';
import { lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { CodeEditor } from '@/components/write/code-editor';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Modification } from './use-modification';

const ConflictView = lazyPart(() => import('@/components/write/conflict-view'));

export function EditForm({ modification }: { modification: Modification }) {
  const { draft, path, base, text, inConflict, fileError, check, update } = modification;
  if (modification.rule)
    return <RuleFields rule={modification.rule} onChange={(rule) => update({ rule })} />;
  if (!path) return <FileChooser onChoose={(file) => update({ file })} />;
  const loaded = base !== undefined && text !== undefined;
  return (
    <>
      <p className="flex items-center justify-between gap-2">
        <Code>{path}</Code>
        {draft?.file && !draft.edit && (
          <Button size="sm" onClick={() => update({ file: undefined })}>
            {t('learning.choose-another-file')}
          </Button>
        )}
      </p>
      {fileError && <Notice tone="danger">{fileError}</Notice>}
      {loaded && (
        <CodeEditor
          label={t('learning.text-of', { path })}
          path={path}
          value={text}
          autoFocus={modification.justStarted}
          diagnostics={check?.diagnostics}
          short={inConflict}
          onChange={(next) =>
            update({
              edit: next === base ? undefined : { text: next, base: draft?.edit?.base ?? base },
            })
          }
        />
      )}
      {loaded && inConflict && draft?.edit && (
        <div className="flex flex-col gap-3">
          <ConflictView
            path={path}
            base={draft.edit.base}
            mine={text}
            theirs={base}
            onResolve={(merged) => modification.merge({ text: merged, base })}
          />
        </div>
      )}
    </>
  );
}

function FileChooser({ onChoose }: { onChoose(path: string): void }) {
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
