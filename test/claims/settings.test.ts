import { realpathSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ENGLISH } from '@/lib/contract/message';
import { databaseSettings } from '@/server/engine/sources/database-settings';
import { makeBrain, startEngine } from '../brain';
import { makeThirdBrain } from '../third-brain';

const FOLDER = { 'brain-dolt/.dolt/config.json': '{}' };
const file = (text) => ({ 'brain-engine/.env.local': text });
const dolt = (address) => ({ backend: 'dolt', address });
const refused = (words) => ({ backend: 'unusable', problem: expect.stringContaining(words) });

it.each([
  ['no settings', {}, {}, { backend: 'sqlite' }],
  ['a Dolt folder', FOLDER, {}, dolt({ host: '127.0.0.1', user: 'root', database: 'brain-dolt' })],
  ['an old brain with both', { ...FOLDER, 'brain.db': '' }, {}, { backend: 'sqlite' }],
  ['a name given twice', file('BRAIN_DOLT_PORT = 1\r\nBRAIN_DOLT_PORT=2'), {}, dolt({ port: 1 })],
  ['the environment', file('BRAIN_DOLT_PORT=1'), { BRAIN_DOLT_PORT: '2' }, dolt({ port: 2 })],
  ['a far host in the file', file('BRAIN_DOLT_HOST=127.0.0.1.test'), {}, refused('loopback')],
  ['one in the environment', {}, { BRAIN_DOLT_HOST: 'db.test' }, dolt({ host: 'db.test' })],
  ['a quoted port', file('BRAIN_DOLT_PORT="1"'), {}, refused('not a port')],
  ['an unknown backend', file('BRAIN_DB_BACKEND=redis'), {}, refused('neither')],
  ['a path out of the brain', file('BRAIN_DB_PATH=../x.db'), {}, refused('out of the brain')],
  ['Dolt before its setup', file('BRAIN_DB_BACKEND=dolt'), {}, refused("another brain's")],
  [
    'a server on another port',
    { ...FOLDER, 'brain-dolt/.dolt/sql-server.info': '12:4000:x' },
    {},
    refused("another brain's"),
  ],
])('finds where claims are kept, given %s', (_, files, env, expected) => {
  const settings = databaseSettings(realpathSync(makeBrain(files).dir), env, false);
  expect(ENGLISH.plain(settings)).toMatchObject(expected);
});

it('writes no claim file in a brain of CORTEX 3 that has no database yet', async () => {
  const { agent, exists } = await startEngine(makeThirdBrain('fork'));
  const action = { type: 'claim.open', id: 'sess-a', kind: 'work', scope: 'work/shop' };
  expect(await agent.act(action)).toMatchObject({ code: 'unavailable' });
  expect(exists('claims')).toBe(false);
});
