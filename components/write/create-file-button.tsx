import { FilePlus } from 'lucide-react';
import { t } from '@/lib/client/words';
import { reviewWrite } from './review-write';
import { WriteButton } from './write-button';

/** Creates a missing Markdown file with a heading alone, after a review. */
export function CreateFileButton({ path }: { path: string }) {
  const heading = path.replace(/^.*\/|\.[^.]*$/g, '');
  const create = () =>
    reviewWrite({
      title: t('write.create', { path }),
      confirmLabel: t('write.create-button'),
      request: { path, content: `# ${heading}\n`, revision: 'absent' },
    });
  return (
    <WriteButton size="sm" icon={FilePlus} onClick={create}>
      {t('write.create-the-file')}
    </WriteButton>
  );
}
