/** Agents that the runner does the work of, with no model. Each is off until its switch is on. */
export const builtInAgents = {
  'manifest-checker': 'Checks session manifests for missing files, broken anchors and budgets.',
  'claim-auditor': 'Finds stale and overlapping claims, and expired locks.',
  'health-checker': 'Runs the health checks, and fails when one of them does.',
  'pattern-scribe': 'Reads the pattern log and past runs, and proposes a change for what repeats.',
} as const;

export type BuiltInAgent = keyof typeof builtInAgents;

export function isBuiltIn(id: string | undefined): id is BuiltInAgent {
  return id !== undefined && Object.hasOwn(builtInAgents, id);
}
