import { lazy, Suspense } from 'react';
import { loadCode } from '@/lib/client/when-reachable';
import type { Diagnostic } from '@/lib/contract/views/common';

export interface TextRange {
  from: number;
  to: number;
}

export interface CodeEditorProps {
  label: string;
  /** With LF line ends. */
  value: string;
  onChange(value: string): void;
  language?: 'yaml' | 'text';
  diagnostics?: readonly Diagnostic[];
  /** The whole lines of a text that cannot be edited. Keep the function's identity stable. */
  lockedRanges?(text: string): TextRange[];
  readOnly?: boolean;
  autoFocus?: boolean;
}

const CodeMirror = lazy(() => loadCode(() => import('./code-mirror')));

export function CodeEditor(props: CodeEditorProps) {
  return (
    <div className="min-h-48 min-w-0 overflow-hidden rounded-md border bg-surface focus-within:border-accent">
      <Suspense fallback={<p className="p-3 text-xs text-muted">Loading the editor…</p>}>
        <CodeMirror {...props} />
      </Suspense>
    </div>
  );
}
