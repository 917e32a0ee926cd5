import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { agentFile, constitution } from './small-brain';

export const layouts = ['fork', 'clone', 'package'] as const;

export type Layout = (typeof layouts)[number];

const manifest = (type, hours) => `session_type: ${type}
ttl_hours: ${hours}
L0: [brain-compose.local.yml, KERNEL.md]
L1:
  - handoffs/LATEST.md
  - agents/debug.md
L2:
  template: 'projets/{project}.md'
  fallback: null
`;

/** A small brain of CORTEX 3, without its agent view. */
export const thirdBrain = {
  'KERNEL.md': '# Kernel\n',
  'brain-constitution.md': constitution(),
  'brain-compose.yml': `version: "3.6.1"
kerneluser: true
postures:
  master: { sessions: "*", kernel_write: true }
  replica-nomad: { sessions: [explore], kernel_write: false }
`,
  'brain-compose.local.yml':
    'kernel_version: "3.6.1"\ninstances:\n  prod: { active: true, posture: master }\n',
  'NIVEAUX.yml': `version: 1
zone_personal: [vie/, diary/]
entrees:
  NIVEAUX.yml: invariant
  KERNEL.md: invariant
  brain-constitution.md: invariant
  focus.md: donnee
  brain-engine/: moteur
  agents/: programme
  contexts/: programme
  brain-compose.yml: { niveau: programme, indexe: non }
  docs/: { niveau: programme, indexe: non }
  noyau/: { niveau: programme, indexe: non }
  profil/: { niveau: donnee, zone: kernel }
  vie/: { niveau: donnee, zone: kernel }
  brain/: donnee
  instance/: donnee
  learning/: donnee
  projets/: donnee
  brain-ui/: moteur
`,
  'brain-engine/.env.local': 'BRAIN_DB_BACKEND=sqlite\n',
  'contexts/session-work.yml': manifest('work', 4),
  'contexts/session-explore.yml': manifest('explore', 8),
  'docs/guide.md': '# The shipped guide to sourdough\n',
  'noyau/agents/orchestrator.md': agentFile('kernel', { sends: ['review'], receives: ['human'] }),
  'noyau/agents/debug.md': agentFile('project', { body: 'Shipped words.' }),
  'noyau/agents/review.md': agentFile('project', { body: 'The shipped review.' }),
  'noyau/agents/fossil.md': agentFile('project', { head: 'status: retired\n' }),
  'noyau/agents/_template.md': agentFile('project', { head: 'status: draft\n' }),
  'instance/agents/review.md': agentFile('project', { body: 'My own review.' }),
  'instance/agents/baker.md': agentFile('project', { head: 'status: draft\n' }),
  'instance/agents/games/go.md': agentFile('personal', { sends: ['human'], receives: ['human'] }),
  'instance/agents/debug.complement.md': 'Explain slowly to me.\n',
  'instance/contexts/session-work.complement.yml': 'L1:\n  - instance/habits.md\n',
  'instance/habits.md': '# Habits\n\nSmall commits.\n',
  'brain/cap.md': '# Cap\n\nOpen the shop by March.\n',
  'focus.md': '# An older focus\n',
  'vie/agenda.md': '# Agenda\n\nDentist on Monday.\n',
  'learning/bread.md': '# Notes on sourdough\n',
  'projets/shop.md': '# Shop\n',
};

const PROGRAMME = [
  'noyau',
  'contexts',
  'docs',
  'KERNEL.md',
  'NIVEAUX.yml',
  'brain-compose.yml',
  'brain-constitution.md',
];

/** Does what `brain vue --construire` does. */
function buildView(brain, files) {
  const sources = Object.keys(files).filter(
    (path) =>
      files[path] !== null && /^(noyau|instance)\/agents\/.*(?<!\.complement)\.md$/.test(path),
  );
  const winners = new Map(
    sources
      .sort()
      .reverse()
      .map((path) => [path.replace(/^\w+\//, ''), path]),
  );
  for (const [path, source] of winners) {
    const complement = files[`instance/${path.replace(/\.md$/, '.complement.md')}`];
    mkdirSync(dirname(brain.at(path)), { recursive: true });
    if (!complement) symlinkSync(relative(dirname(path), source), brain.at(path));
    else
      brain.put(
        path,
        `${files[source]}\n---\n\n## Complément de l'instance\n\n${complement}\n<!-- brain vue : assemblé 0000000000000000 -->\n`,
      );
  }
}

/** A git fork with its view built, a fresh clone without one, or a brain beside an installed programme. */
export function layOutThirdBrain(brain, layout: Layout, extra = {}) {
  const files = { ...thirdBrain, ...extra };
  for (const [path, content] of Object.entries(files)) brain.put(path, content);
  if (layout !== 'clone') buildView(brain, files);
  if (layout === 'package') {
    brain.put('../programme/.cortex-programme', '');
    renameSync(brain.at('brain-engine/.env.local'), brain.at('.env.local'));
    for (const entry of PROGRAMME) {
      renameSync(brain.at(entry), brain.at(`../programme/${entry}`));
      symlinkSync(brain.at(`../programme/${entry}`), brain.at(entry));
    }
  }
}
