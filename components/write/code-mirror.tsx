import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, StateEffect, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { lineEdits } from '@/lib/base/merge/line-edits';
import { splitLines } from '@/lib/base/text/lines';
import type { CodeEditorProps } from './editor-props';
import { editorLocks } from './editor-locks';
import { editorTheme } from './editor-theme';

const basics = [
  lineNumbers(),
  lintGutter(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  editorTheme,
];

/** Only the lines that differ are replaced, so that the caret and the undo history keep their place. */
function changesBetween(before: string, after: string) {
  const lines = splitLines(before);
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length);
  return lineEdits(lines, splitLines(after)).map((edit) => ({
    from: offsets[edit.start] ?? before.length,
    to: offsets[edit.end],
    insert: edit.lines.join(''),
  }));
}

export default function CodeMirror(props: CodeEditorProps) {
  const { label, value, path, diagnostics, lockedRanges, readOnly = false, autoFocus } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const report = useEffectEvent((text: string) => text === value || props.onChange(text));

  useLayoutEffect(() => {
    const view = new EditorView({ parent: parent.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: changesBetween(view.state.doc.toString(), value),
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: StateEffect.reconfigure.of([
        basics,
        /\.ya?ml$/i.test(path) ? yaml() : [],
        lockedRanges ? editorLocks(lockedRanges) : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const typed = !transactions.some((change) => change.annotation(Transaction.remote));
          if (docChanged && typed) report(state.doc.toString());
        }),
      ]),
    });
  }, [label, path, lockedRanges, readOnly]);

  useEffect(() => {
    if (autoFocus) editor.current?.focus();
  }, [autoFocus]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const { doc } = view.state;
    const marks = (diagnostics ?? []).flatMap(({ line, severity, message }) => {
      if (!line || line > doc.lines) return [];
      const { from, to } = doc.line(line);
      return [{ from, to, severity, message }];
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [diagnostics, label, path, lockedRanges, readOnly]);

  return <div ref={parent} />;
}
