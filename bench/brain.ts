import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'libsql';
import { HOUR, iso } from '@/lib/base/time';

/** For every ten agents: a run, a proposal, a claim in a file, and ten claims in the database. */
const RECORDS_PER_AGENT = 0.1;
/** One claim or proposal in this many is still open. */
const OPEN_EVERY = 20;
const WORDS =
  'check the change against its scope then report what was found and what remains to be done before release'.split(
    ' ',
  );

type Random = () => number;

export function seeded(seed: number): Random {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function agentName(index: number): string {
  return index === 0 ? 'orchestrator' : `agent-${index}`;
}

/** Most routes touch `human` or the orchestrator; of the rest, low numbers draw the most. */
function agentText(index: number, agents: number, random: Random): string {
  const zone = index === 0 || random() < 0.5 ? 'kernel' : random() < 0.75 ? 'project' : 'personal';
  const peer = () => agentName(1 + Math.floor(random() ** 3 * (agents - 1)));
  const listed = (chances: [string, number][]) =>
    chances
      .filter(([, chance]) => random() < chance)
      .map(([name]) => name)
      .join(', ');
  const receives =
    index === 0
      ? '"*"'
      : listed([
          ['human', 0.85],
          ['orchestrator', 0.5],
          [peer(), 0.3],
        ]);
  const sends =
    index === 0
      ? '"*"'
      : listed([
          ['human', 0.55],
          ['orchestrator', 0.45],
          [peer(), 0.5],
        ]);
  const prose = (length: number) =>
    Array.from({ length }, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ');
  return `---
name: ${agentName(index)}
type: agent
description: ${prose(7)}
context_tier: warm
brain:
  version: 1
  scope: ${index === 1 ? 'project' : zone}
  triggers: [${prose(1)}, ${prose(1)}]
  ipc:
    receives_from: [${index === 1 ? 'orchestrator, human' : receives}]
    sends_to: [${sends}]
    signals: [SPAWN, RETURN]
---

# ${agentName(index)}

## boot-summary

${prose(60)}.

## detail

${prose(450)}.
`;
}

export function runLog(index: number, at: number): string {
  const definition = {
    id: 'sweep',
    concurrency: 1,
    chain: [{ id: '1', title: 'Sweep', scope: [], agents: ['agent-1'] }],
  };
  const lease = {
    token: index + 1,
    agent: 'agent-1',
    holder: 'agent:agent',
    seconds: 600,
    until: at + HOUR,
  };
  const events = [
    { version: 1, by: 'owner', start: { definition, fromFork: false } },
    { step: 0, to: 'ready', fresh: true },
    { type: 'spawn', step: 0, to: 'running', lease },
    { type: 'return', step: 0, result: { status: 'ok' }, payload: { result: {} } },
    { step: 0, to: 'succeeded' },
    { phase: 'succeeded' },
  ];
  return events
    .map(
      (event, seq) =>
        `${JSON.stringify({ seq: seq + 1, at, type: 'status', text: 'Done.', ...event })}\n`,
    )
    .join('');
}

function createClaims(path: string, count: number, now: number): void {
  const database = new Database(path);
  database.exec(
    'PRAGMA journal_mode = WAL; CREATE TABLE claims (sess_id PRIMARY KEY, type, scope, status, agent, opened_at); BEGIN',
  );
  const insert = database.prepare("INSERT INTO claims VALUES (?, 'work', ?, ?, ?, ?)");
  for (let index = 0; index < count; index++) {
    const open = index % OPEN_EVERY === 0;
    const openedAt = iso(now - (open ? 1 : count - index) * HOUR)
      .slice(0, 19)
      .replace('T', ' ');
    insert.run(
      `sess-${index}`,
      `projets/p${index}.md`,
      open ? 'open' : 'closed',
      agentName(index),
      openedAt,
    );
  }
  database.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
}

/** Writes a hub-heavy brain. The same size always gives the same agents and routes. */
export function generateBrain(dir: string, agents: number): void {
  const random = seeded(agents);
  const now = Date.now();
  function put(path: string, text: string): void {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  for (let index = 0; index < agents; index++)
    put(`agents/${agentName(index)}.md`, agentText(index, agents, random));
  for (let index = 0; index < agents * RECORDS_PER_AGENT; index++) {
    const at = now - (index + 1) * HOUR;
    const decision = index % OPEN_EVERY === 0 ? '' : 'decision: { status: rejected }\n';
    put(`ambient/runs/sweep-${index}.jsonl`, runLog(index, at));
    put(`claims/file-${index}.yml`, `status: closed\nscope: wiki/\nopened_at: ${iso(at)}\n`);
    put(
      `proposals/p-${index}.yml`,
      `proposal:\n  pattern: Pattern ${index}\n  proposes: { file: wiki/notes.md, change: Tidy }\n${decision}`,
    );
  }
  put(
    'brain-constitution.md',
    Array.from({ length: 8 }, (_, index) => `## ${index + 1}. Article\n\nText.\n`).join('\n'),
  );
  put(
    'brain-compose.yml',
    'version: "1.0.0"\nfeature_sets:\n  free:\n    agents: [orchestrator, agent-1]\n  full:\n    extends: free\n    agents: "*"\n',
  );
  put(
    'contexts/session-work.yml',
    'L0: [brain-constitution.md]\nL1:\n  - now.md\n  - agents/agent-1.md\n',
  );
  put('workflows/sweep.yml', 'chain:\n  - { step: 1, agents: [agent-1] }\n');
  put('now.md', '# Now\n');
  put('focus.md', '# Focus\n');
  put('wiki/notes.md', '# Notes\n');
  createClaims(join(dir, 'brain.db'), agents, now);
}
