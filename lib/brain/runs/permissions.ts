import { givenRulesSchema } from '@/lib/contract/project-rules';
import type { Permission } from '@/lib/contract/worker';
import type { Brain } from '../brain';
import { repositoryOf, rulesOf } from '../host';
import type { RunEvent } from './events';
import { openInteractions, type Interaction, type Run } from './run';

/** The permission that a step's worker waits for. It asks for one at a time. */
export function awaitedPermission(run: Run, index: number): Interaction | undefined {
  return openInteractions(run).find(({ permission, step }) => permission && step === index);
}

export function permissionOf(run: Run, { interaction }: RunEvent): Permission | undefined {
  return interaction && run.interactions.get(interaction.id)?.permission;
}

export function isAllowedForRun(run: Run, { fingerprint }: Permission): boolean {
  return run.events.some(
    (event) => event.allowed === 'run' && permissionOf(run, event)?.fingerprint === fingerprint,
  );
}

/** The answer to the last permission that a step asked for, as a list of none or one. */
export function lastAnswer(run: Run, index: number) {
  const last = run.events.findLast((event) => event.step === index && permissionOf(run, event));
  return last?.allowed && last.interaction
    ? [{ id: last.interaction.id, allowed: last.allowed !== 'no', text: String(last.text) }]
    : [];
}

/** The project's setting that would always allow a request. Only a plain shell command has one. */
export function allowingAlways(brain: Brain, { project: name }: Run, { command }: Permission) {
  if (!command || name === undefined || !repositoryOf(brain.host(), name)) return undefined;
  const allow = [...(rulesOf(brain.host(), name)?.allow ?? []), command];
  const kept = givenRulesSchema.safeParse({ allow }).data?.allow;
  return kept?.includes(command) ? { name, allow } : undefined;
}
