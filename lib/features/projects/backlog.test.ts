import { expect, it } from 'vitest';
import { parseTodos, withTodoSet } from './todos';

const path = 'workspace/backlog/shop/SH-1.md';

it('keeps a paused entry paused when it is ticked and opened again', () => {
  const text = '### [SH-1] Paint ⏸\n\n- [/] One wall\n- [\u00a0] The door\n';
  const [todo] = parseTodos({ path, text });
  expect(todo).toMatchObject({
    state: 'paused',
    criteria: [{ state: 'started' }, { state: 'open' }],
  });
  const ticked = withTodoSet(text, todo, true, 0);
  expect(parseTodos({ path, text: ticked })).toMatchObject([{ state: 'done' }]);
  expect(withTodoSet(ticked, todo, false, 0)).toBe(text);
});
