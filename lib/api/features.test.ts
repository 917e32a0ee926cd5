import { expect, test } from 'vitest';
import { viewSchemas } from '@/lib/contract/views';
import { actionSchema } from '@/lib/contract/write';
import { declared } from './features';

test.each([
  ['views', Object.keys(viewSchemas)],
  ['actions', actionSchema.options.map(({ shape }) => shape.type.value)],
] as const)('each of the %s in the contract is served by one feature', (part, names) => {
  expect(
    declared(part)
      .map(([name]) => name)
      .sort(),
  ).toEqual(names.toSorted());
});
