import { Bot } from 'lucide-react';
import { useState } from 'react';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { lazyDialog } from '@/components/ui/lazy';
import { WriteButton } from '@/components/write/write-button';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';

const GiveTask = lazyDialog(() => import('./give-task'));

/** For work in a project that has no to-do. */
export function TaskBox({ project }: { project: string }) {
  const [task = '', setTask] = useDraft<string>(`task:${project}`);
  const [giving, setGiving] = useState(false);
  const onTask = (text: string) => setTask(text || undefined);
  return (
    <>
      <Form className="flex flex-wrap justify-end gap-2" onSubmit={() => setGiving(true)}>
        <Input
          aria-label={t('give.task')}
          placeholder={t('give.task-placeholder')}
          className="flex-1 basis-64"
          value={task}
          onChange={onTask}
        />
        <WriteButton type="submit" variant="primary" icon={Bot}>
          {t('give.open')}
        </WriteButton>
      </Form>
      {giving && (
        <GiveTask task={task} onTask={onTask} project={project} onClose={() => setGiving(false)} />
      )}
    </>
  );
}
