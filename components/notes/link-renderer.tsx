import { ImageNotShown } from '@/components/ui/image-not-shown';
import type { RenderLink } from '@/components/ui/markdown-links';
import { addressOf } from '@/lib/base/markdown/address';
import { t } from '@/lib/client/words';
import { IMAGE_FILE } from '@/lib/contract/images';
import type { FileView } from '@/lib/contract/views/files';
import { NoteImage } from './note-image';
import { NoteLink, type NoteParam } from './note-link';

/** Shows links as the engine resolved them for this viewer. */
export function linkRenderer(note: string, links: FileView['links'], param: NoteParam): RenderLink {
  const paths = new Map(
    links.flatMap(({ path, written }) =>
      written.map(({ kind, target }) => [`${kind} ${target}`.normalize(), path]),
    ),
  );
  return function renderLink(kind, written, children, imageLabel) {
    const { target, heading } = addressOf(kind, written) ?? {};
    const path = target === '' && heading ? note : paths.get(`${kind} ${target}`.normalize());
    if (imageLabel !== undefined && (kind === 'path' || IMAGE_FILE.test(target ?? ''))) {
      if (path && IMAGE_FILE.test(path)) return <NoteImage path={path} label={imageLabel} />;
      const why = target ? t('notes.link-target-missing', { target }) : t('ui.image-not-loaded');
      if (!path) return <ImageNotShown alt={kind === 'name' ? target : imageLabel} why={why} />;
    }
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
