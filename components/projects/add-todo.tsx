import { Plus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { useAction } from '@/components/write/use-action';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';

export function AddTodo({ project }: { project: string }) {
  const [text = '', setText] = useDraft<string>(`todo:${project}`);
  const { send, disabled } = useAction();

  async function add() {
    const result = await send({ type: 'todo.add', project, text });
    // The next one may have been begun meanwhile.
    if (result.ok)
      setText((now = '') => (now.startsWith(text) ? now.slice(text.length) : now) || undefined);
  }

  return (
    <Form className="flex gap-2 border-t px-4 py-2.5" onSubmit={add}>
      <Input
        aria-label={t('projects.new-to-do')}
        placeholder={t('projects.add-todo')}
        className="flex-1"
        maxLength={500}
        value={text}
        onChange={(typed) => setText(typed || undefined)}
      />
      <Button type="submit" icon={Plus} disabled={disabled || !text.trim()}>
        {t('projects.add')}
      </Button>
    </Form>
  );
}
