import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { hasSettings } from '@/components/ui/in-settings';
import { lazyDialog } from '@/components/ui/lazy';
import { QuietLine, Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useFileDraft } from '@/components/write/use-file-draft';
import { WriteButton } from '@/components/write/write-button';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { FocusText } from './focus-text';

const EditorDialog = lazyDialog(() => import('@/components/write/editor-dialog'));

/** Front matter, and the heading that the card has already. */
const PREAMBLE = /^\uFEFF?(?:---\r?\n[\s\S]*?\n---\r?\n)?\s*(?:# Focus[ \t]*(?:\r?\n|$))?/i;

export function Focus() {
  const state = useView('state');
  const overview = useView('overview').data;
  // In CORTEX 3 the text shown may be a fallback, which its scripts overwrite. Edits go to this file.
  const { focusFile } = useBrainTraits();
  const file = useView('files/{path}', overview ? { path: focusFile } : null);
  const mayEdit = file.data?.editable ?? (!!file.error && hasSettings(overview));
  const { draft } = useFileDraft(focusFile);
  const [editing, setEditing] = useState(false);
  // The stock engine gives the focus as a file, and no state.
  const text = file.data?.content ?? state.data?.focus.content;
  return (
    <Section
      flush
      title={t('journal.focus')}
      actions={
        mayEdit && (
          <WriteButton size="sm" variant="ghost" icon={Pencil} onClick={() => setEditing(true)}>
            {draft ? t('journal.go-on-editing') : t('journal.edit')}
          </WriteButton>
        )
      }
    >
      <ViewBoundary view={{ data: text, error: state.error }} label={t('journal.the-focus')}>
        {(whole) => {
          const body = whole.replace(PREAMBLE, '');
          return body.trim() ? (
            <div tabIndex={0} className="max-h-80 overflow-y-auto p-4 -outline-offset-2">
              <FocusText>{body}</FocusText>
            </div>
          ) : (
            <QuietLine>{t('journal.no-focus', { focusFile })}</QuietLine>
          );
        }}
      </ViewBoundary>
      {editing && (
        <EditorDialog
          title={t('journal.edit-focus', { path: focusFile })}
          path={focusFile}
          initialText={text || `# ${t('journal.focus')}\n\n`}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
