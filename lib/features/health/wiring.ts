import { mayRead } from '@/lib/access/policy';
import type { Viewpoint } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { warning, yamlFile } from '@/lib/brain/documents';
import { brokenRule, matrixOf } from '@/lib/brain/matrix';
import { catalogOf, rosterOf } from '@/lib/brain/roster';
import { tierNamed, tierOfAgent, tiersOf } from '@/lib/brain/tiers';
import type { Observation } from './observation';

const listItem = (name: string) => (/^[\p{L}\p{N}_.-]+$/u.test(name) ? name : JSON.stringify(name));

/** The line that the silent end of a route needs, and the file that it goes in. */
function missingEnd(brain: Brain, from: string, to: string) {
  const senderIsSilent = matrixOf(brain).excludes(from, 'sendsTo', to);
  const agent = rosterOf(brain).agents.get(senderIsSilent ? from : to);
  if (!agent) return undefined;
  const [key, listed = [], added] = senderIsSilent
    ? (['sends_to', agent.ipc?.sendsTo, to] as const)
    : (['receives_from', agent.ipc?.receivesFrom, from] as const);
  const names = [...listed.map(({ text }) => text), added].map(listItem);
  const path = agent.file.realPath;
  const text = `To open the route, replace ${key} in the front matter of ${path} with this line.`;
  return { path, onDisk: { text, copy: `${key}: [${names.join(', ')}]` } };
}

const oneSidedRoutesOf = derive((brain) =>
  matrixOf(brain)
    .routes.filter(({ agreed }) => !agreed)
    .map(({ from, to, path, line }) => ({
      end: missingEnd(brain, from, to),
      finding: {
        code: 'one_sided_route',
        severity: 'info',
        message: `The route from ${from} to ${to} carries nothing, because ${brokenRule(brain, from, to)}.`,
        subject: `${from} ${to}`,
        path,
        line,
      } satisfies Observation,
    })),
);

export function routeFindings({ brain, viewer }: Viewpoint): Observation[] {
  return oneSidedRoutesOf(brain)
    .filter(({ end }) => !end || mayRead(brain, viewer, end.path))
    .map(({ end, finding }) => ({ ...finding, onDisk: end?.onDisk }));
}

export function catalogFindings(brain: Brain): Observation[] {
  const path = yamlFile(brain, 'agents/CATALOG')?.path;
  return [...catalogOf(brain)].flatMap(([id, { tier, line }]): Observation[] => {
    if (!rosterOf(brain).find(id)) {
      const message = `The catalogue lists "${id}", which is not an agent.`;
      const onDisk = { text: `Delete the entry that starts at line ${line} of ${path}.` };
      return [{ ...warning('unknown_agent', message, path, line), subject: id, onDisk }];
    }
    const actual = tiersOf(brain).length > 0 ? tierOfAgent(brain, id) : undefined;
    if (!tier || !actual || tierNamed(brain, tier)?.id === actual) return [];
    const message = `The catalogue puts ${id} in ${tier}, and the tier lists put it in ${actual}, which counts.`;
    const onDisk = {
      text: `In ${path}, replace the tier of the entry at line ${line} with this.`,
      copy: `tier: ${actual}`,
    };
    return [{ ...warning('tier_mismatch', message, path, line), subject: id, onDisk }];
  });
}
