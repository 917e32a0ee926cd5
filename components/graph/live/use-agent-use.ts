import { useMemo } from 'react';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';

export const PERIODS = ['7', '30'];

/** In how many sessions each agent was loaded. One that none loaded is absent. */
export type UseCounts = ReadonlyMap<string, number>;

/** The colouring that `?use=` asks for. */
export function useAgentUse(available: boolean) {
  const [param, setDays] = useQueryParam('use');
  const days = available && param && PERIODS.includes(param) ? param : null;
  const view = useView('agent-use', days ? { days } : null, { keepPrevious: true });
  const data = days ? view.data : undefined;
  // With no session to go by, no agent can be called unused.
  const counts = useMemo(
    (): UseCounts | undefined =>
      data?.sessions ? new Map(data.agents.map(({ id, sessions }) => [id, sessions])) : undefined,
    [data],
  );
  return { days, setDays, data, counts, error: days ? view.error : undefined };
}

export type AgentUseState = ReturnType<typeof useAgentUse>;
