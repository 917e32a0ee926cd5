import { classOf, notFound } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import { redact } from '@/lib/base/secrets/mask';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { normalizePath } from '@/lib/brain/paths';
import { checkRevision, type FileEdit } from '@/lib/brain/plan';
import { checkAt } from '@/lib/brain/runs/proof';
import type { Run } from '@/lib/brain/runs/run';
import { payloadOf } from '@/lib/brain/runs/runs';
import type { GivenTodo } from '@/lib/brain/workflows/definition';
import { checkSchema } from '@/lib/contract/proof';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { projectOfTodoFile } from '@/lib/features/projects/projects';
import { parseTodos, todosIn, withTodoSet, type Todo } from '@/lib/features/projects/todos';

const LONGEST_TODO = 50_000;
const TESTS_NAMED = 5;

const indentOf = (line: string) => /^\s*/.exec(line.replaceAll('\t', '    '))?.[0].length ?? 0;

/** In a backlog, all up to the next to-do, or the whole of a file that is its own. In a list, all that is indented under it. */
function linesOf(file: BrainFile, todo: Todo): [from: number, to: number] {
  const [todos, lines] = [todosIn(file), splitLines(file.text)];
  if (todo.key && todos.length === 1) return [1, lines.length + 1];
  if (todo.key) {
    const later = todos.map(({ line }) => line).filter((line) => line > todo.line);
    return [todo.line, Math.min(...later, lines.length + 1)];
  }
  const own = indentOf(lines[todo.line - 1] ?? '');
  const end = lines.findIndex(
    (line, at) => at >= todo.line && line.trim() && indentOf(line) <= own,
  );
  return [todo.line, (end === -1 ? lines.length : end) + 1];
}

/** The to-do at a line, with all that was written of it. */
export function givenTodoAt(
  { brain }: Reader,
  place: { path: string; line: number; revision?: string },
): GivenTodo {
  const file = brain.file(normalizePath(place.path) ?? '');
  if (!file) throw notFound('file');
  const { path } = file;
  checkRevision(path, file, place.revision);
  if (classOf(brain, path) === 'private') throw forbidden('jobs.todo-private');
  const todos = projectOfTodoFile(path) ? todosIn(file) : [];
  const todo = todos.find(({ line }) => line === place.line);
  if (!todo) throw invalid('projects.todo-not-found', { line: place.line, path });
  if (todo.done) throw invalid('jobs.todo-done', { line: place.line, path });
  const [from, to] = linesOf(file, todo);
  const text = splitLines(file.text)
    .slice(from - 1, to - 1)
    .join('')
    .replaceAll('\r\n', '\n')
    .trim();
  if (text.length > LONGEST_TODO) throw invalid('jobs.todo-too-long', { most: LONGEST_TODO });
  const criteria = todo.key ? todo.criteria : todos.filter(({ line }) => line > from && line < to);
  return {
    path,
    key: todo.key,
    title: redact(todo.text),
    text: redact(text),
    criteria: criteria.map((each) => redact(each.text)),
  };
}

// All in English: not translated, since CORTEX fixes the closing report's format and language.

/** What Cosmos saw, and nothing that the worker said. It quotes no command, since a brain is shared. */
function closingReport(brain: Brain, run: Run) {
  const { work, commit = '', branch, elsewhere } = run.landed ?? {};
  const event = checkAt(run, work);
  const { passed, witness } = event?.checked ?? {};
  const tests = event && checkSchema.safeParse(payloadOf(brain, run, event)).data?.witness?.tests;
  const where = `${elsewhere ? 'fusionnée dans' : 'posée sur'} ${branch} (${commit.slice(0, 7)})`;
  const measured = [
    passed ? 'la vérification du projet passe' : 'rien',
    ...(witness === 'proven' ? ['les nouveaux tests échouent sur l’ancien code'] : []),
    where,
  ];
  const heldBy = witness === 'proven' ? tests?.slice(0, TESTS_NAMED) : undefined;
  return { measured: measured.join(', '), heldBy: heldBy?.map((file) => `\`${file}\``).join(', ') };
}

/** In a list, the boxes under a to-do that were open when it was given. Left open, they would be offered as work. */
function boxesGivenWith(file: BrainFile, todo: Todo, given: GivenTodo): Todo[] {
  if (todo.key) return [];
  const [from, to] = linesOf(file, todo);
  const open = parseTodos(given).filter(({ done }) => !done);
  return todosIn(file).filter(
    ({ line, text }) => line > from && line < to && open.some((box) => box.text === redact(text)),
  );
}

/** Ticks a job's to-do, or opens it again. One that has been reworded or removed is left alone. */
export function todoEdits(brain: Brain, run: Run, done: boolean): FileEdit[] {
  const given = run.definition.job?.todo;
  const file = given && projectOfTodoFile(given.path) ? brain.file(given.path) : undefined;
  if (!given || !file || file.problem) return [];
  const alike = todosIn(file).filter(
    (todo) =>
      todo.done !== done &&
      (given.key ? todo.key === given.key : redact(todo.text) === given.title),
  );
  // Of two with one title, what stands under each tells them apart.
  const lines = splitLines(file.text);
  const under = (text: string) => text.replace(/^.*|\s+/g, '');
  const todo =
    alike.find((each) => {
      const [from, to] = linesOf(file, each);
      return under(lines.slice(from - 1, to - 1).join('')) === under(given.text);
    }) ?? alike[0];
  if (!todo) return [];
  const report = closingReport(brain, run);
  const text = [todo, ...boxesGivenWith(file, todo, given)].reduce(
    (before, each) => withTodoSet(before, each, done, brain.now(), report),
    file.text,
  );
  return [{ path: file.path, text, privileged: true }];
}
