import { FilePlus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { reviewWrite } from './review-write';

/** Creates a missing Markdown file with a heading alone, after a review. */
export function CreateFileButton({ path }: { path: string }) {
  const canWrite = useCanWrite();
  const heading = path.replace(/^.*\/|\.[^.]*$/g, '');
  const create = () =>
    reviewWrite({
      title: t('write.create', { path }),
      confirmLabel: t('write.create-button'),
      request: { path, content: `# ${heading}\n`, revision: 'absent' },
    });
  return (
    <Button size="sm" icon={FilePlus} disabled={!canWrite} onClick={create}>
      {t('write.create-the-file')}
    </Button>
  );
}
