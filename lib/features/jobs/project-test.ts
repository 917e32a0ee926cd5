import type { WriteContext } from '@/lib/access/viewer';
import { repositoryOf, rulesOf } from '@/lib/brain/host';
import { NO_CHANGE, type Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { NO_RULES, withRules } from '@/lib/contract/project-rules';
import { invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';

export function planTest({ brain }: WriteContext, action: ActionOf<'project.test'>): Plan {
  const { type: _type, project, ...given } = action;
  const host = brain.host();
  if (!host.suggested) throw new Refusal('unavailable', say('settings.serve-only'));
  if (!repositoryOf(host, project)) throw invalid('jobs.repository-required', { project });
  const rules = withRules(rulesOf(host, project) ?? NO_RULES, given);
  return {
    summary: say('jobs.test-started'),
    host: { test: { project, rules, askedAt: brain.now() } },
  };
}

export function planTested({ brain }: WriteContext, action: ActionOf<'project.tested'>): Plan {
  const { project, askedAt, result } = action;
  const test = brain.host().tests?.get(project);
  if (test?.askedAt !== askedAt) return NO_CHANGE;
  return { summary: say('jobs.test-ended'), host: { test: { ...test, project, result } } };
}
