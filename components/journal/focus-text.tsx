import { Fragment } from 'react';

const BLOCK_END = /\n\s*\n|\n(?=[ \t]*(?:[-*+]|\d+\.|#+) |\|)|(?<=^#.*)\n/m;
const MARK = /^\s*(#+|>|[-*+]|\d+\.)\s+/;

function inline(text: string) {
  const parts = text.replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1').split(/(\*\*[^*]+\*\*|`[^`]+`)/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return <Fragment key={index}>{part}</Fragment>;
    if (part.startsWith('`')) return <code key={index}>{part.slice(1, -1)}</code>;
    return <strong key={index}>{part.slice(2, -2)}</strong>;
  });
}

function Block({ text }: { text: string }) {
  const mark = MARK.exec(text)?.[1];
  const words = inline(text.replace(MARK, '').replace(/\n> ?/g, ' '));
  if (!mark) return <p>{words}</p>;
  if (mark === '>') return <p className="border-l-2 pl-3 text-muted">{words}</p>;
  if (mark.startsWith('#')) return <h3 className="font-semibold">{words}</h3>;
  return (
    <p className="flex gap-2">
      <span className="shrink-0 text-muted tabular-nums">{mark.endsWith('.') ? mark : '•'}</span>
      <span className="min-w-0">{words}</span>
    </p>
  );
}

/** Headings, lists, quotes, bold and code. The Markdown parser would take a fifth of the page's budget. */
export function FocusText({ children }: { children: string }) {
  const blocks = children.replace(/\r\n?/g, '\n').trim().split(BLOCK_END);
  return (
    <div className="grid grid-cols-1 gap-2 text-sm leading-relaxed wrap-anywhere">
      {blocks.map((text, index) => !/^[\s|:-]*$/.test(text) && <Block key={index} text={text} />)}
    </div>
  );
}
