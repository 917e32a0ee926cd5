import { EditorState, Transaction, type Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { t } from '@/lib/client/words';
import type { TextRange } from './editor-props';

const lockedLine = Decoration.line({
  class: 'cm-locked',
  attributes: { title: t('write.locked') },
});

/** Shades the locked lines, and drops any edit after which they would read differently. */
export function editorLocks(rangesOf: (text: string) => TextRange[]): Extension {
  const lockedText = (text: string) =>
    rangesOf(text)
      .map(({ from, to }) => text.slice(from, to))
      .join('\n');
  return [
    EditorState.changeFilter.of(
      (change) =>
        !change.docChanged ||
        change.annotation(Transaction.remote) === true ||
        lockedText(change.startState.doc.toString()) === lockedText(change.newDoc.toString()),
    ),
    EditorView.decorations.compute(['doc'], ({ doc }) => {
      const lines = [];
      for (const { from, to } of rangesOf(doc.toString())) {
        for (let line = doc.lineAt(from).number; line <= doc.lineAt(to).number; line++) {
          lines.push(lockedLine.range(doc.line(line).from));
        }
      }
      return Decoration.set(lines, true);
    }),
  ];
}
