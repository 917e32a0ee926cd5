import type { JobState } from '@/lib/contract/views/jobs';
import type { TodoView } from '@/lib/contract/views/projects';

const UNDER_WAY: (JobState | undefined)[] = ['working', 'waiting', 'review', 'approved'];

export interface OpenTodo {
  /** Unlike its line, this lasts when another to-do is added above it. */
  id: string;
  todo: TodoView;
  /** The id of the to-do that it stands under, whose job would do this one too. */
  parent?: string;
}

/** The to-dos that can be given: open, and in no job that is under way. */
export function openTodos(todos: TodoView[]): OpenTodo[] {
  const seen = new Map<string, number>();
  let top: OpenTodo | undefined;
  return todos.flatMap((todo) => {
    const name = `${todo.path}\n${todo.key ?? todo.text}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const id = `${name}\n${seen.get(name)}`;
    const above = todo.nested && top?.todo.path === todo.path ? top : undefined;
    if (!todo.nested) top = { id, todo };
    const isTaken = [todo, above?.todo].some((each) => UNDER_WAY.includes(each?.job?.state));
    return todo.done || isTaken ? [] : { id, todo, parent: above?.id };
  });
}
