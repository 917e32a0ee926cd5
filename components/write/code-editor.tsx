import clsx from 'clsx';
import { lazy, Suspense } from 'react';
import { loadCode } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import type { CodeEditorProps } from './editor-props';

const CodeMirror = lazy(() => loadCode(() => import('./code-mirror')));

export function CodeEditor(props: CodeEditorProps) {
  return (
    <div
      className={clsx(
        'min-h-48 min-w-0 overflow-hidden rounded-md border bg-surface focus-within:border-accent',
        props.short && '[--editor-height:30dvh]',
      )}
    >
      <Suspense
        fallback={<p className="p-3 text-xs text-muted">{t('write.loading-the-editor')}</p>}
      >
        <CodeMirror {...props} />
      </Suspense>
    </div>
  );
}
