import { say } from './message';

/** Agents that the runner does the work of, with no model. Each is off until its switch is on. */
export const builtInAgents = {
  'manifest-checker': say('contract.manifest-checker-description'),
  'claim-auditor': say('contract.claim-auditor-description'),
  'health-checker': say('contract.health-checker-description'),
  'pattern-scribe': say('contract.pattern-scribe-description'),
} as const;

export type BuiltInAgent = keyof typeof builtInAgents;

export function isBuiltIn(id: string | undefined): id is BuiltInAgent {
  return id !== undefined && Object.hasOwn(builtInAgents, id);
}
