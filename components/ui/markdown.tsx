'use client';

import clsx from 'clsx';
import { lazy, memo, Suspense } from 'react';
import { loadCode } from '@/lib/client/when-reachable';

const MarkdownRenderer = lazy(() => loadCode(() => import('./markdown-renderer')));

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
      <Suspense fallback={<p className="whitespace-pre-wrap text-muted">{body.trim()}</p>}>
        <MarkdownRenderer>{body}</MarkdownRenderer>
      </Suspense>
    </div>
  );
});
