import type { Planner } from '@/lib/access/feature';
import { repositoryOf, rulesOf } from '@/lib/brain/host';
import { NO_CHANGE } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { NO_RULES, withRules } from '@/lib/contract/project-rules';
import { invalid } from '@/lib/contract/refusals';

export const planTest: Planner<'project.test'> = ({ brain }, action) => {
  const { type: _type, project, ...given } = action;
  const host = brain.host();
  if (!host.suggested) throw new Refusal('unavailable', say('settings.serve-only'));
  if (!repositoryOf(host, project)) throw invalid('jobs.repository-required', { project });
  const rules = withRules(rulesOf(host, project) ?? NO_RULES, given);
  return {
    summary: say('jobs.test-started'),
    host: { test: { project, rules, askedAt: brain.now() } },
  };
};

export const planTested: Planner<'project.tested'> = ({ brain }, action) => {
  const { project, askedAt, result } = action;
  const test = brain.host().tests?.get(project);
  if (test?.askedAt !== askedAt) return NO_CHANGE;
  return { summary: say('jobs.test-ended'), host: { test: { ...test, project, result } } };
};
