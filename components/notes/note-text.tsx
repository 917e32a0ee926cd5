import { useMemo } from 'react';
import { withoutFrontMatter } from '@/components/ui/markdown';
import { MarkdownLinks, type RenderLink } from '@/components/ui/markdown-links';
import MarkdownRenderer from '@/components/ui/markdown-renderer';
import { addressOf } from '@/lib/base/markdown/address';
import { t } from '@/lib/client/words';
import type { FileView } from '@/lib/contract/views/files';
import { NoteLink, type NoteParam } from './note-link';

function linkRenderer(note: string, links: FileView['links'], param: NoteParam): RenderLink {
  const paths = new Map(
    links.flatMap(({ path, written }) =>
      written.map(({ kind, target }) => [`${kind} ${target}`, path]),
    ),
  );
  return function renderLink(kind, written, children) {
    const { target, heading } = addressOf(kind, written) ?? {};
    const path = target === '' && heading ? note : paths.get(`${kind} ${target}`);
    if (path) {
      return (
        <NoteLink path={path} heading={heading} param={param} title={path}>
          {children}
        </NoteLink>
      );
    }
    if (kind === 'code') return children;
    return (
      <span
        title={t('notes.link-target-missing', { target: target ?? written })}
        className="text-muted underline decoration-dotted underline-offset-2"
      >
        {children}
      </span>
    );
  };
}

/** A note's Markdown, with the links that the engine resolved for this viewer. */
export function NoteText({ file, param }: { file: FileView; param: NoteParam }) {
  // An older engine sends no links.
  const { path, content, links } = file;
  const renderLink = useMemo(() => linkRenderer(path, links ?? [], param), [path, links, param]);
  const text = useMemo(
    () => <MarkdownRenderer linked>{withoutFrontMatter(content)}</MarkdownRenderer>,
    [content],
  );
  return <MarkdownLinks value={renderLink}>{text}</MarkdownLinks>;
}
