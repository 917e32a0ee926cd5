import { useBrainTraits } from '@/lib/client/use-brain-traits';
import type { AgentCard } from '@/lib/contract/views/graph';

export function InvocableList({ agents }: { agents: NonNullable<AgentCard['invocable']> }) {
  const who = useBrainTraits().hasTiers ? 'your tier' : 'you';
  if (agents.length === 0)
    return <p className="text-muted">There is no kernel agent that {who} can invoke.</p>;
  return (
    <>
      <p className="mb-2 text-xs text-muted">The kernel agents that {who} can invoke.</p>
      <ul aria-label="Invocable agents" className="divide-y text-[0.8125rem] wrap-anywhere">
        {agents.map(({ id, description }) => (
          <li key={id} className="py-2">
            <p className="font-medium">{id}</p>
            <p className="text-muted">{description}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
