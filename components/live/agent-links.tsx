import { AppLink } from '@/components/ui/app-link';
import { agentHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';

/** With `most`, the agents that were loaded last. */
export function AgentLinks({ agents, most = Infinity }: { agents: string[]; most?: number }) {
  return (
    <ul
      aria-label={t('live.agents-loaded')}
      className="flex flex-wrap items-center gap-1 text-xs text-muted"
    >
      {agents.slice(-most).map((agent) => (
        <li key={agent} className="min-w-0">
          <AppLink
            href={agentHref(agent)}
            className="relative block truncate rounded bg-raised px-1.5 leading-6 hover:text-ink"
          >
            {agent}
          </AppLink>
        </li>
      ))}
      {agents.length > most && <li className="px-1">+{agents.length - most}</li>}
    </ul>
  );
}
