import { say } from './message';

/** Agents that the runner does the work of, with no model. Each is off until its switch is on. */
export const builtInAgents = {
  'manifest-checker': say('contract.checks-session-manifests-missing'),
  'claim-auditor': say('contract.finds-stale-overlapping-claims'),
  'health-checker': say('contract.runs-health-checks-fails'),
  'pattern-scribe': say('contract.reads-pattern-log-past'),
} as const;

export type BuiltInAgent = keyof typeof builtInAgents;

export function isBuiltIn(id: string | undefined): id is BuiltInAgent {
  return id !== undefined && Object.hasOwn(builtInAgents, id);
}
