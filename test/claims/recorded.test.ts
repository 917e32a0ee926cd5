import Database from 'libsql';
import { expect, it } from 'vitest';
import { claimLook } from '@/components/claims/claim-status';
import { makeBrain, startEngine } from '../brain';

const STATES = 'workspace/live-states.md';
const claim = (id, more = 'scope: wiki/') => ({
  [`claims/${id}.yml`]: `sess_id: ${id}\nstatus: open\nopened_at: ${new Date().toISOString()}\n${more}\n`,
});
const find = ({ claims }, id) => claims.find((each) => each.id === id);

const CLEAN = `# Live states

sess_id  : <sess-id>
status   : progressing | blocked

sess_id  : sess-a
project  : shop
doing    : "Cart: the totals"
status   : blocked
needs    : a review of the schema
priority : medium
blocking : [sess-b, sess-c]
updated  : 2026-03-22T14:00:00Z

sess_id  : sess-b
status   : progressing
needs    : none
blocking : []

sess_id  : sess-c
status   : closed
`;

it.each([
  ['as the protocol shows it', CLEAN],
  ['with CRLF and a BOM', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['as lists with bold keys', CLEAN.replace(/^(\w+) *:/gm, '- **$1**:')],
  ['with the colon in bold', CLEAN.replace(/^(\w+) *:/gm, '**$1:**')],
  ['in a fence, with no blank line', `\`\`\`yaml\n${CLEAN.replaceAll('\n\n', '\n')}\`\`\`\n`],
  ['with ids one to a line', CLEAN.replace(' [sess-b, sess-c]', '\n  - sess-b\n  - "sess-c"')],
  ['with a status in French', CLEAN.replace(': blocked', ': 🔴 Bloqué (schéma)')],
  ['after an older block', `sess_id: sess-a\nstatus: progressing\n${CLEAN}`],
])('reads what sessions say, %s', async (_, text) => {
  const { owner } = await startEngine(
    makeBrain({
      [STATES]: text,
      ...claim('sess-a'),
      ...claim('sess-b', 'scope: todo/'),
      ...claim('sess-d', 'scope: projets/'),
    }),
  );
  const state = await owner.read('state');
  expect(state.liveStates).toEqual([
    {
      id: 'sess-a',
      project: 'shop',
      doing: 'Cart: the totals',
      status: 'blocked',
      needs: 'a review of the schema',
      blocking: ['sess-b', 'sess-c'],
      updatedAt: '2026-03-22T14:00:00.000Z',
    },
    expect.objectContaining({ id: 'sess-b', status: 'progressing', needs: null, blocking: [] }),
  ]);
  expect(claimLook(find(state, 'sess-a'))).toEqual({ label: 'Blocked', tone: 'danger' });
  expect(claimLook(find(state, 'sess-b'))).toEqual({ label: 'Held up', tone: 'danger' });
  expect(claimLook(find(state, 'sess-d'))).toEqual({ label: 'Open', tone: 'ok' });
});

it('shows the tables to the owner, and nothing of a hidden claim to a fork', async () => {
  const brain = makeBrain({
    ...claim('sess-a'),
    ...claim('sess-k', 'zone: kernel'),
    [STATES]: 'sess_id: sess-k\ndoing: Secret work\n\nsess_id: sess-a\ndoing: Plain work\n',
  });
  const database = new Database(brain.at('brain.db'));
  database.exec(`
    CREATE TABLE sessions (sess_id, tokens_used, context_peak_pct, commits);
    CREATE TABLE agent_loads (id INTEGER PRIMARY KEY, sess_id, agent);
    CREATE TABLE circuit_breaker (sess_id, fail_count, last_fail_at);
    INSERT INTO sessions VALUES ('sess-a', 52000, 61, 0);
    INSERT INTO agent_loads (sess_id, agent) VALUES ('sess-a', 'debug'), ('sess-a', 'scribe'), ('sess-a', 'debug');
    INSERT INTO circuit_breaker VALUES ('sess-a', 3, '2026-03-22 14:00:01'), ('sess-k', 2, NULL);
  `);
  database.close();
  const { owner, as } = await startEngine(brain);
  const state = await owner.read('state');
  expect(find(state, 'sess-a').recorded).toMatchObject({
    blocked: true,
    failures: 3,
    lastFailureAt: '2026-03-22T14:00:01.000Z',
    tokens: 52000,
    contextPeakPercent: 61,
    commits: 0,
    agents: ['debug', 'scribe'],
  });
  expect(find(state, 'sess-k').recorded).toMatchObject({ blocked: false, failures: 2 });
  expect(JSON.stringify(state)).toContain('Secret work');

  const seen = JSON.stringify(await (await as('fork')).read('state'));
  expect(seen).toContain('Plain work');
  expect(seen).not.toMatch(/Secret work|sess-k|scribe/);
});
