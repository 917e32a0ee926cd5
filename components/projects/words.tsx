import { Fragment } from 'react';
import { linkRenderer } from '@/components/notes/link-renderer';
import type { RenderLink } from '@/components/ui/markdown-links';
import { WIKI_LINK } from '@/lib/base/markdown/address';
import { useView } from '@/lib/client/use-view';

/** Code, a wiki link, a link or an image, or a bare URL. The parser is too heavy for this page. */
const MARKUP = new RegExp(
  [
    '`([^`]+)`',
    `!?${WIKI_LINK.source}`,
    String.raw`!?\[([^[\]]+)\]\((<[^<>]*>|(?:[^()\s]|\([^()\s]*\))*)(?: "[^"]*")?\)`,
    String.raw`<?(https?://[^\s<>]*[^\s<>.,;:!?)])>?`,
  ].join('|'),
  'g',
);

function shown([, code, name, label, address = '', url]: RegExpExecArray, renderLink?: RenderLink) {
  const link: RenderLink = renderLink ?? ((_kind, _written, children) => children);
  if (code) return link('code', code, <code className="font-mono text-[0.92em]">{code}</code>);
  if (name) return link('name', name, name.slice(name.indexOf('|') + 1));
  const href = url ?? address.replace(/^<|>$/g, '');
  if (!renderLink || !/^(https?:\/\/|mailto:)/i.test(href)) return link('path', href, label ?? url);
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {label ?? url}
    </a>
  );
}

/** One line of Markdown. With the note that it comes from, its links open over the panel. */
export function Words({ text, from }: { text: string; from?: string | null }) {
  const marks = [...text.matchAll(MARKUP)];
  const { data } = useView('files/{path}', from && marks.length > 0 ? { path: from } : null);
  const renderLink = data && linkRenderer(data.path, data.links, 'file');
  const ends = [0, ...marks.map((mark) => mark.index + mark[0].length)];
  return (
    <span className="[&_a]:text-accent [&_a]:underline [&_a]:underline-offset-2">
      {marks.map((mark, index) => (
        <Fragment key={index}>
          {text.slice(ends[index], mark.index)}
          {shown(mark, renderLink)}
        </Fragment>
      ))}
      {text.slice(ends.at(-1))}
    </span>
  );
}
