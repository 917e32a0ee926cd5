import { createContext, type ReactNode } from 'react';
import { WIKI_LINK } from '@/lib/base/markdown/address';
import type { LinkKind } from '@/lib/contract/views/files';

/** `imageLabel` is given when the target is to be shown in place. */
export type RenderLink = (
  kind: LinkKind,
  written: string,
  children: ReactNode,
  imageLabel?: string,
) => ReactNode;

/** How the links to files of the brain are shown. Without it, they are text. */
export const MarkdownLinks = createContext<RenderLink | undefined>(undefined);

interface Tree {
  type: string;
  value?: string;
  url?: string;
  alt?: string;
  children?: Tree[];
  data?: object;
}

const marked = (kind: LinkKind, written: string, child: Tree, dataLabel?: string): Tree => ({
  type: 'brainLink',
  children: [child],
  data: { hName: 'span', hProperties: { dataKind: kind, dataWritten: written, dataLabel } },
});

/** HTML that holds images and no words. A document made this way loads and runs nothing. */
function imagesIn(html: string): Tree[] | undefined {
  if (!/<img\s/i.test(html)) return undefined;
  const { body, images } = new DOMParser().parseFromString(html, 'text/html');
  if (images.length === 0 || body.textContent?.trim()) return undefined;
  return [...images].map((image) => {
    const width = /^\d+(?=(px)?$)/.exec(image.getAttribute('width') ?? '')?.[0];
    const alt = width ? `${image.alt}|${width}` : image.alt;
    return { type: 'image', url: image.getAttribute('src') ?? '', alt };
  });
}

function withLinks(node: Tree): Tree[] {
  const { type, value = '', children } = node;
  if (type === 'inlineCode') return [marked('code', value, node)];
  if (type === 'html') return imagesIn(value) ?? [node];
  if (type === 'link' || type === 'linkReference') return [node];
  if (type !== 'text')
    return [children ? { ...node, children: children.flatMap(withLinks) } : node];
  return value.split(WIKI_LINK).map((part, index, parts) => {
    if (index % 2 === 0)
      return { type, value: index < parts.length - 1 ? part.replace(/!$/, '') : part };
    const label = part.slice(part.indexOf('|') + 1);
    const isEmbed = parts[index - 1]?.endsWith('!');
    return marked('name', part, { type, value: label }, isEmbed ? label : undefined);
  });
}

/** A remark plugin. It wraps `[[names]]` and inline code in a span that says what was written. */
export const markLinks = () => (tree: Tree) => {
  tree.children = tree.children?.flatMap(withLinks);
};
