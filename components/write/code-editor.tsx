import clsx from 'clsx';
import { lazyPart } from '@/components/ui/lazy';
import { t } from '@/lib/client/words';
import type { CodeEditorProps } from './editor-props';

const CodeMirror = lazyPart(() => import('./code-mirror'));

export function CodeEditor(props: CodeEditorProps) {
  return (
    <div
      className={clsx(
        'min-h-48 min-w-0 overflow-hidden rounded-md border bg-surface focus-within:border-accent',
        props.short && '[--editor-height:30dvh]',
      )}
    >
      <CodeMirror
        fallback={<p className="p-3 text-xs text-muted">{t('write.loading-the-editor')}</p>}
        {...props}
      />
    </div>
  );
}
