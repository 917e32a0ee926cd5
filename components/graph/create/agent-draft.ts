import type { NewAgent } from '@/lib/contract/views/agents';
import type { ActionOf } from '@/lib/contract/write';

type Create = ActionOf<'agent.create'>;

/** What the person has set. The rest follows the template or the agent that is copied. */
export type AgentDraft = Partial<Omit<Create, 'type'>>;

/** The blanks that CORTEX's templates leave for the name, and the title of a copied agent. */
function named(protocol: string, id: string, from: string | undefined): string {
  if (!id) return protocol;
  if (!from) return protocol.replace(/<(NOM|nom-agent|name)>/g, () => id);
  return protocol.replace(/^# .*/m, (title) => title.replace(from, () => id));
}

export function actionOf(draft: AgentDraft, start: NewAgent | undefined) {
  const id = draft.id?.trim() ?? '';
  return {
    type: 'agent.create',
    id,
    zone: draft.zone ?? 'project',
    description: draft.description ?? '',
    protocol: named(
      draft.protocol ?? start?.protocol ?? '',
      id,
      draft.protocol ? undefined : draft.from,
    ),
    receivesFrom: draft.receivesFrom ?? start?.receivesFrom ?? [],
    sendsTo: draft.sendsTo ?? start?.sendsTo ?? [],
    from: draft.from,
    tier: draft.tier,
    session: draft.session,
  } satisfies Create;
}
