import type { View } from '@/lib/access/feature';
import { mayEdit } from '@/lib/access/policy';
import { shownData } from '@/lib/access/redaction';
import { isoOrNull } from '@/lib/base/time';
import { rosterOf } from '@/lib/brain/roster';
import { rulePlacesOf } from '@/lib/brain/rules/places';
import { brainRulesOf, ruleTokensOf } from '@/lib/brain/rules/rules';
import { ruleRecordOf } from './record';

export const rulesView: View<'rules'> = (request) => {
  const { brain, viewer, query } = request;
  const wanted = query.get('agent');
  const mayWrite = (path: string) => viewer.human && mayEdit(brain, viewer, path);
  const places = rulePlacesOf(brain);
  const rules = brainRulesOf(brain)
    .filter(({ agent }) => !wanted || agent === wanted)
    // A fork in its own brain reads the file, but must not learn of an agent that is hidden.
    .filter(({ agent }) => !agent || viewer.role !== 'fork' || rosterOf(brain).agents.has(agent))
    .sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0))
    .map((rule) => {
      const { id, text, path, project, agent, brokenBy, brokenByEdit } = rule;
      return {
        ...shownData(request, { id, text, path, project, agent, brokenBy, brokenByEdit }),
        createdAt: isoOrNull(rule.createdAt),
        tokens: ruleTokensOf(brain, rule),
        canRemove: mayWrite(path),
        ...ruleRecordOf(request, rule),
      };
    });
  return {
    rules,
    canCreate: mayWrite(places.everywhere) || mayWrite('projets/project.md'),
    canCreateForAgent: mayWrite(`${places.agents}/agent/rules.md`),
    examples: brain.live().examples,
  };
};
