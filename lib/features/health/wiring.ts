import { mayRead } from '@/lib/access/policy';
import type { Viewpoint } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { remark, warning, yamlFile } from '@/lib/brain/documents';
import { brokenRule, matrixOf } from '@/lib/brain/matrix';
import { tierOfAgent } from '@/lib/brain/public-facts';
import { catalogOf, rosterOf } from '@/lib/brain/roster';
import { tierNamed, tiersOf } from '@/lib/brain/tiers';
import { say } from '@/lib/contract/message';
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
  const text = say('health.open-route-remedy', { key, path });
  return { path, onDisk: { text, copy: `${key}: [${names.join(', ')}]` } };
}

const oneSidedRoutesOf = derive((brain) =>
  matrixOf(brain)
    .routes.filter(({ agreed }) => !agreed)
    .map(({ from, to, path, line }) => {
      const message = say('health.route-blocked', { from, to, rule: brokenRule(brain, from, to) });
      const finding = {
        ...remark('one_sided_route', message, path, line),
        subject: `${from} ${to}`,
      };
      return { end: missingEnd(brain, from, to), finding };
    }),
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
      const message = say('health.catalogue-unknown-agent', { id });
      const onDisk = { text: say('health.delete-entry-remedy', { line, path }) };
      return [{ ...warning('unknown_agent', message, path, line), subject: id, onDisk }];
    }
    const actual = tiersOf(brain).length > 0 ? tierOfAgent(brain, id) : undefined;
    if (!tier || !actual || tierNamed(brain, tier)?.id === actual) return [];
    const message = say('health.catalogue-tier-mismatch', { id, tier, actual });
    const onDisk = {
      text: say('health.catalogue-tier-remedy', { path, line }),
      // In English: a line of YAML.
      copy: `tier: ${actual}`,
    };
    return [{ ...warning('tier_mismatch', message, path, line), subject: id, onDisk }];
  });
}
