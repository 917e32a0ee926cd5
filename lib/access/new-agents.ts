import { agentIdOf } from '@/lib/brain/agent';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { ChangeLog, ChangeRecord } from '@/lib/brain/change';
import { overlay } from '@/lib/brain/overlay';
import type { FileEdit } from '@/lib/brain/plan';
import { conflict, forbidden } from '@/lib/contract/refusals';
import { seesSessions, type WriteContext } from './viewer';

export const mayCreateAgents = seesSessions;

/** Stands in for the policy, which lets nobody write a protocol, on an edit marked `wholeAgent`. */
export function checkWholeAgent({ brain, viewer }: WriteContext, { path, text }: FileEdit): void {
  if (!mayCreateAgents(viewer)) throw forbidden('access.create-agent-forbidden');
  if (brain.resolve(path) !== path) throw forbidden('access.agent-behind-link', { path });
  if (text !== null && brain.file(viewPathOf(path) ?? path))
    throw conflict('access.agent-replace-refused', { path });
}

/** Whether this file of a change is the one that `agent.create` made, or an undo of that wrote. */
export function isCreatedAgent(history: ChangeLog, change: ChangeRecord, path: string): boolean {
  if (!agentIdOf(viewPathOf(path) ?? path)) return false;
  const followed = new Set<string>();
  let first: ChangeRecord | undefined = change;
  while (first?.undoes && !followed.has(first.id)) {
    followed.add(first.id);
    first = history.find(first.undoes);
  }
  return first?.action === 'agent.create';
}

/** Who may see an agent depends on its file, so a plan's other edits are judged with that in place. */
export function withNewAgents(context: WriteContext, edits: readonly FileEdit[]): WriteContext {
  const created = edits
    .filter(({ wholeAgent, text }) => wholeAgent && text !== null)
    .flatMap((edit) => [edit, { ...edit, path: viewPathOf(edit.path) ?? edit.path }]);
  return created.length > 0 ? { ...context, brain: overlay(context.brain, created) } : context;
}
