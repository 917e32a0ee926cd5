import { ImageOff } from 'lucide-react';
import { t } from '@/lib/client/words';

export function ImageNotShown({ alt, why }: { alt?: string; why: string }) {
  return (
    <span className="text-muted" title={why}>
      <ImageOff aria-hidden className="mr-1 inline size-3.5" />
      {alt || t('ui.image')}
    </span>
  );
}
