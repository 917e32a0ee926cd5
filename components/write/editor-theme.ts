import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const color = (token: string) => `var(--color-${token})`;

export const editorTheme = [
  EditorView.theme({
    '&': { maxHeight: 'var(--editor-height, 55dvh)', fontSize: '0.75rem' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.25rem' },
    '.cm-content, .cm-gutter': { minHeight: '12rem' },
    '.cm-content': { caretColor: color('ink'), fontVariantLigatures: 'none' },
    '.cm-gutters': { background: color('canvas'), color: color('muted'), border: 'none' },
    '.cm-locked': { background: color('raised'), cursor: 'not-allowed' },
    '.cm-tooltip': {
      background: color('raised'),
      borderWidth: '1px',
      borderStyle: 'solid',
      borderColor: color('line'),
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: color('muted') },
      { tag: tags.propertyName, color: color('accent') },
      { tag: tags.string, color: color('ok') },
      { tag: [tags.punctuation, tags.meta], color: color('muted') },
    ]),
  ),
];
