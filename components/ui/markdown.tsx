'use client';

import clsx from 'clsx';
import { memo } from 'react';
import { lazyPart } from './lazy';

const MarkdownRenderer = lazyPart(() => import('./markdown-renderer'));

const frontMatter = /^\uFEFF?---[ \t]*\r?\n(?:[\s\S]*?\r?\n)??---[ \t]*(?:\r?\n|$)/;

export const withoutFrontMatter = (text: string) => text.replace(frontMatter, '');

/** Brain text, without its front matter. The parser loads on first use. */
export const Markdown = memo(function Markdown({
  children,
  className,
}: {
  children: string;
  className?: string;
}) {
  const body = withoutFrontMatter(children);
  return (
    <div className={clsx('markdown', className)}>
      <MarkdownRenderer fallback={<p className="whitespace-pre-wrap text-muted">{body.trim()}</p>}>
        {body}
      </MarkdownRenderer>
    </div>
  );
});
