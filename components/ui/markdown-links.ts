import { createContext, type ReactNode } from 'react';
import { WIKI_LINK } from '@/lib/base/markdown/address';
import type { LinkKind } from '@/lib/contract/views/files';

export type RenderLink = (kind: LinkKind, written: string, children: ReactNode) => ReactNode;

/** How the links to files of the brain are shown. Without it, they are text. */
export const MarkdownLinks = createContext<RenderLink | undefined>(undefined);

interface Tree {
  type: string;
  value?: string;
  children?: Tree[];
  data?: object;
}

const marked = (kind: LinkKind, written: string, child: Tree): Tree => ({
  type: 'brainLink',
  children: [child],
  data: { hName: 'span', hProperties: { dataKind: kind, dataWritten: written } },
});

function withLinks(node: Tree): Tree[] {
  const { type, value = '', children } = node;
  if (type === 'inlineCode') return [marked('code', value, node)];
  if (type === 'link' || type === 'linkReference') return [node];
  if (type !== 'text')
    return [children ? { ...node, children: children.flatMap(withLinks) } : node];
  return value.split(WIKI_LINK).map((part, index) => {
    if (index % 2 === 0) return { type, value: part };
    return marked('name', part, { type, value: part.slice(part.indexOf('|') + 1) });
  });
}

/** A remark plugin. It wraps `[[names]]` and inline code in a span that says what was written. */
export const markLinks = () => (tree: Tree) => {
  tree.children = tree.children?.flatMap(withLinks);
};
