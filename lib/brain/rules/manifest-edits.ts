import { uniqueBy } from '@/lib/base/lists';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import { agentIdOf } from '../agent';
import type { Brain } from '../brain';
import { editSession } from '../edit-session';
import { withProject } from '../manifest';
import { sessionsOf, type Session } from '../manifests';
import { splitPointer } from '../paths';
import type { FileEdit } from '../plan';
import { rulePathOf, rulePlacesOf, RULES_ANCHOR, type RuleScope } from './places';

interface Wanted {
  layer: string;
  path: string;
}

const ANY_PROJECT = '{project}';

/** Whether every boot of the session that reaches this layer loads all of the entry already. */
function loads({ entries }: Session, { layer, path }: Wanted): boolean {
  const wanted = splitPointer(path);
  return entries.some(
    (entry) =>
      !entry.fallback &&
      ['L0', 'L1', layer].includes(entry.layer) &&
      withProject(entry.file, ANY_PROJECT) === wanted.path &&
      (!entry.anchor || entry.anchor.toLowerCase() === wanted.anchor),
  );
}

function entriesWanted(brain: Brain, session: Session, { project, agent }: RuleScope): Wanted[] {
  const common = { layer: 'L1', path: rulePlacesOf(brain).everywhere };
  if (!agent)
    return [project ? { layer: 'L2', path: `projets/${ANY_PROJECT}.md#${RULES_ANCHOR}` } : common];
  const path = rulePathOf(brain, { agent, project: project && ANY_PROJECT });
  const layers = session.entries
    .filter(({ file }) => agentIdOf(file) === agent)
    .map(({ layer }) => layer);
  const besideAgent = layers.map((layer) => {
    const isOpen = layer === 'L2' || (layer !== 'L0' && !session.complement);
    return { layer: project ? 'L2' : isOpen ? layer : 'L1', path };
  });
  // The common file tells a session that loads the agent later where its rules are.
  return [common, ...besideAgent];
}

/** What the manifests lack for a rule to load in each boot that it is for, with or without Cosmos. */
export function manifestEditsFor(brain: Brain, scope: RuleScope): FileEdit[] {
  return [...sessionsOf(brain).values()].flatMap((session) => {
    const lacking = entriesWanted(brain, session, scope).filter((entry) => !loads(session, entry));
    const edits = uniqueBy(lacking, ({ layer, path }) => layer + path).map(
      (entry): ManifestEdit => ({ op: 'add', ...entry }),
    );
    return edits.length > 0 ? editSession(session, edits) : [];
  });
}
