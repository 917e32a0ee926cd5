import { useMemo } from 'react';
import { withoutFrontMatter } from '@/components/ui/markdown';
import { MarkdownLinks } from '@/components/ui/markdown-links';
import MarkdownRenderer from '@/components/ui/markdown-renderer';
import type { FileView } from '@/lib/contract/views/files';
import { linkRenderer } from './link-renderer';
import type { NoteParam } from './note-link';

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
