import { Bot } from 'lucide-react';
import { WriteButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import type { TodoView } from '@/lib/contract/views/projects';

/** At the end of a to-do's row. On a phone it is an icon alone. */
export function GiveButton({ todo, onClick }: { todo: TodoView; onClick(): void }) {
  return (
    <WriteButton
      size="sm"
      variant="ghost"
      icon={Bot}
      className="max-sm:my-0.5 max-sm:size-8 max-sm:border max-sm:text-accent sm:-mr-2"
      aria-description={todo.text}
      onClick={onClick}
    >
      <span className="max-sm:sr-only">{t('give.open')}</span>
    </WriteButton>
  );
}
