import { useState } from 'react';
import { ImageNotShown } from '@/components/ui/image-not-shown';
import { usePreviewQuery, withPreview } from '@/lib/client/preview';
import { t } from '@/lib/client/words';
import { IMAGE_PATH, LARGEST_IMAGE } from '@/lib/contract/images';

/** A label may end in a width, or a width and a height: `The plan|300`, `300x200`. */
const SIZE = /(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?\s*$/;

export function NoteImage({ path, label = '' }: { path: string; label?: string }) {
  const src = withPreview(`${IMAGE_PATH}?${new URLSearchParams({ path })}`, usePreviewQuery());
  const [failed, setFailed] = useState<string>();
  const [, width, height] = SIZE.exec(label) ?? [];
  const alt = label.replace(SIZE, '') || path.slice(path.lastIndexOf('/') + 1);
  if (failed === src) {
    const why = t('notes.image-unreadable', { path, limit: LARGEST_IMAGE / 1024 / 1024 });
    return <ImageNotShown alt={alt} why={why} />;
  }
  return (
    // eslint-disable-next-line @next/next/no-img-element -- Next does not run, so it resizes nothing.
    <img
      {...{ src, alt, width, height }}
      loading="lazy"
      onError={() => setFailed(src)}
      className="inline-block max-w-full rounded"
    />
  );
}
