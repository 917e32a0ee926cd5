import { readFileSync } from 'node:fs';
import { viewSchemas } from '@/lib/contract/views';
import { smallBrain } from '../small-brain';

export const NOON = Date.parse('2026-03-22T12:00:00Z');

const fromExample = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, readFileSync(`examples/brain/${path}`, 'utf8')]));

/** The small brain, with one file of every other type that Cosmos reads. */
export const fullBrain = {
  ...smallBrain,
  ...fromExample('ambient/authorization-policy.yml', 'ambient/escalation-chains.yml'),
  'manifest.yml': 'agents:\n  retired:\n    version: "1.2"\n',
  'agents/CATALOG.yml': 'agents:\n  - id: debug\n    description: Finds the café’s bugs\n',
  'profil/routing.yml':
    'version: 1\nroutes:\n  - from: debug\n    to: review\n    enabled: false\n',
  'profil/session-footprint.md':
    '---\ncontext_window: 100000\nwarn_percent: 20\nsessions:\n  work: 25\n---\n\n# Footprint\n',
  'claims/sess-a.yml':
    'sess_id: sess-a\nstatus: open\nagent: debug\nscope: wiki/\nopened_at: "2026-03-22T11:00Z"\nttl_hours: 4\n',
  'locks/guide.lock':
    'file: wiki/guide.md\nholder: sess-a\nclaimed_at: 2026-03-22T11:30Z\nexpires_at: 2026-03-22T13:00Z\nttl_min: 90\n',
  'workflows/chain.yml': `name: Répétition
chain:
  - step: 1
    agents: [debug]
    timeout: 15m
    retries: 1
  - step: 2
    agents:
      - review
    gate: human
`,
  'workflows/sweep.yml': `workflow: Sweep
schedule: "0 8 * * 1-5"
concurrency: 2
for_each:
  items: [one, two]
  spawn: debug
  scope:
    files: ["wiki/{{item}}.md"]
on_complete: "{{success_count}} done"
`,
  'ambient/config.yml': 'version: 1\nagents:\n  claim-auditor: true\nschedules:\n  sweep: false\n',
  'ambient/runs/earlier.yml': `run:
  workflow: chain
  started_at: "2026-03-22T08:00:00Z"
  completed_at: "2026-03-22T08:05:00Z"
  steps:
    - item: one
      agent: debug
      result: failed
      duration_ms: 1200
  escalations: 1
  errors:
    - The build broke
  outcome: failed
`,
  'proposals/idea.yml': readFileSync('examples/brain/proposals/name-incident-owner.yml', 'utf8'),
  'progression/bact/owner.yml': `version: 1
entries:
  - date: "2026-03-21T09:00:00Z"
    type: workflow
    pattern: Builds break on Fridays
    approved_by: owner
    applied_to: workflows/chain.yml
`,
  'workspace/pattern-log.md':
    '# Patterns\n\n| Date | Pattern | Count | Context | Action |\n| --- | --- | --- | --- | --- |\n| 2026-03-20 | Déjà vu | 3 | work | Note it |\n',
  'agent-memory/debug/soul.md': readFileSync('examples/brain/agent-memory/coach/soul.md', 'utf8'),
  'agent-memory/debug/soul-memory.md': readFileSync(
    'examples/brain/agent-memory/coach/soul-memory.md',
    'utf8',
  ),
};

const examples = {
  'agents/{id}': ['agents/debug', 'agents/core'],
  'sessions/{id}': ['sessions/work?project=shop'],
  'runs/{id}': ['runs/earlier'],
  'proposals/{id}': ['proposals/idea'],
  'history/{id}': ['history/none'],
  'files/{path}': ['files/agents/debug.md'],
  search: ['search?q=work'],
};

export const everyView = Object.keys(viewSchemas).flatMap((name) => examples[name] ?? name);

/** Each view by name, or the failure that it gives. */
export async function readEverything(session) {
  const views = {};
  for (const view of everyView) views[view] = await session.attempt(view);
  return views;
}

export function brokenViews(views) {
  return Object.keys(views).filter((view) => views[view].code === 'unavailable');
}
