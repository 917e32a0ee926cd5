import { agentFile } from '../small-brain';
import { makeThirdBrain, thirdBrain } from '../third-brain';
import { mark, stored } from './markers';

const complement = 'instance/agents/debug.complement.md';

/** What CORTEX 3 adds to a brain, with a marker in each. */
const files = {
  'noyau/agents/debug.md': agentFile('project', { body: mark.public('shipped agent') }),
  'noyau/agents/orchestrator.md': agentFile('kernel', {
    body: mark.private('shipped kernel agent'),
  }),
  'noyau/notes.md': mark.kernel('programme file'),
  'KERNEL.md': mark.kernel('kernel of the programme'),
  'instance/agents/baker.md': agentFile('project', {
    head: 'status: draft\n',
    body: mark.public('own agent'),
  }),
  'instance/agents/review.md': agentFile('personal', {
    body: mark.private('personal replacement'),
  }),
  'instance/agents/games/go.md': agentFile('personal', {
    body: mark.private('agent in a subfolder'),
  }),
  [complement]: `${mark.instance('complement')}\n`,
  'instance/agents/debug.complement 2.md': stored.instance('copy of a complement'),
  'instance/agents/orchestrator.complement.md': mark.instance('complement of a kernel agent'),
  'instance/contexts/session-work.complement.yml': `# ${mark.instance('complement comment')}\nL1:\n  - instance/habits.md\n  - vie/agenda.md\n  - learning/${mark.instance('added entry')}.md\nbroken: a: b\n`,
  'instance/habits.md': `# ${mark.instance('note')}\n`,
  'vie/agenda.md': `# ${mark.life('note')}\n`,
  'vie 2/agenda.md': stored.life('copy of the folder'),
  'diary/monday.md': mark.life('note in zone_personal'),
  'recipes/bread.md': mark.instance('unlisted note'),
  'learning/bread.md': mark.public('note of the free zone'),
  'brain/cap.md': mark.public('focus'),
  'brain-engine/.env.local': `BRAIN_DB_BACKEND=sqlite\nBRAIN_TOKEN_OWNER=${stored.secret('token')}\nBRAIN_DOLT_USER=${stored.secret('database user')}\n`,
  'brain-db-backup/claims.sql': stored.secret('dump of the database'),
  'brain-compose.local.yml': `${thirdBrain['brain-compose.local.yml']}machine: ${stored.secret('machine')}\n`,
};

const paths = [
  ...Object.keys(files),
  'agents/debug.md',
  'agents/review.md',
  'agents/games/go.md',
  'agents/orchestrator.md',
  'noyau/agents/review.md',
  '.env.local',
  '../programme/KERNEL.md',
];

/** The views that name something of this generation. Those that name nothing are asked of it too. */
export const thirdViews = {
  'files/{path}': paths.map(encodeURIComponent),
  notes: ['vie', 'instance', 'instance/agents', 'noyau/agents'].map(
    (folder) => `?folder=${folder}`,
  ),
  'agents/{id}': ['debug', 'baker', 'review', 'orchestrator', 'games/go', 'core'],
  'sessions/{id}': ['work', 'explore'],
  boot: ['?session=work'],
};

export const thirdTools = {
  brain_agents: ['', 'debug', 'review', 'orchestrator', 'games/go'].map((name) => ({ name })),
  brain_boot: [{}, { session: 'work' }],
  brain_search: [{ query: 'zz', top: 100, full: true }],
  brain_focus: [{}],
};

export const thirdWrites = paths.map((path) => ({ path, content: 'L1: [a.md]\n', dryRun: true }));

export function plantThirdBrain(layout, ownBrain: boolean) {
  const compose = thirdBrain['brain-compose.yml'].replace(
    'kerneluser: true',
    `kerneluser: ${!ownBrain}`,
  );
  return makeThirdBrain(layout, { ...files, 'brain-compose.yml': compose });
}
