import { Plus } from 'lucide-react';
import { Fragment, useState } from 'react';
import { TextLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { lazyDialog } from '@/components/ui/lazy';
import { Pager, PREVIOUS_NEXT } from '@/components/ui/pager';
import { QuietLine, Section } from '@/components/ui/section';
import { useAction } from '@/components/write/use-action';
import { WriteButton } from '@/components/write/write-button';
import { useDraft } from '@/lib/client/drafts';
import { noteHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { ProjectView, TodoView } from '@/lib/contract/views/projects';
import { openTodos } from './open-todos';
import { TodoRow } from './todo-row';
import { progressLine } from './wording';

const GiveTodos = lazyDialog(() => import('./give-todos'));

/** More done to-dos than this are folded away. */
const FEW_DONE = 5;

/** Its line moves when another is added above it. */
const nameOf = ({ path, text }: TodoView) => `${path}\n${text}`;

export function TodoList({ project }: { project: ProjectView }) {
  const { id, todos, counts, page, canAdd } = project;
  // Only what was done beforehand is folded, so that no row moves from under the pointer.
  const [doneBefore] = useState(() => new Set(todos.filter(({ done }) => done).map(nameOf)));
  const [showsDone, setShowsDone] = useState(false);
  const folds = doneBefore.size > FEW_DONE;
  // An entry of a backlog links to its own file.
  const list = todos.find(({ key }) => !key)?.path;
  const shown = todos.filter(
    (todo) => !folds || showsDone || !todo.done || !doneBefore.has(nameOf(todo)),
  );
  const [giving, setGiving] = useState<{ first?: string }>();
  const open = openTodos(todos);
  const givers = new Map(open.map(({ id, todo }) => [todo, () => setGiving({ first: id })]));
  return (
    <Section
      flush
      title={t('projects.to-dos')}
      actions={
        <>
          {page.total > 0 && <span className="tabular-nums">{progressLine(counts)}</span>}
          {list && <TextLink href={noteHref(list)}>{t('projects.open-the-list')}</TextLink>}
          {open.length > 1 && (
            <WriteButton size="sm" onClick={() => setGiving({})}>
              {t('give.several')}
            </WriteButton>
          )}
          {folds && (
            <Button size="sm" variant="ghost" onClick={() => setShowsDone(!showsDone)}>
              {showsDone ? t('projects.hide-done') : t('projects.show-done')}
            </Button>
          )}
        </>
      }
    >
      {shown.length === 0 && <QuietLine>{t('projects.no-todos')}</QuietLine>}
      <ul className="py-1.5 empty:hidden">
        {shown.map((todo, index) => (
          <Fragment key={`${todo.path}:${todo.key ?? todo.line}`}>
            {todo.section && todo.section !== shown[index - 1]?.section && (
              <li className="px-4 pt-2 pb-0.5">
                <h3 className="text-xs font-medium wrap-anywhere text-muted">{todo.section}</h3>
              </li>
            )}
            <TodoRow todo={todo} onGive={givers.get(todo)} />
          </Fragment>
        ))}
      </ul>
      <Pager page={page} labels={PREVIOUS_NEXT} />
      {canAdd && <AddTodo project={id} />}
      {giving && (
        <GiveTodos {...giving} project={id} open={open} onClose={() => setGiving(undefined)} />
      )}
    </Section>
  );
}

function AddTodo({ project }: { project: string }) {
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
