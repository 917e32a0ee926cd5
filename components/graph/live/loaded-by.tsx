import { t } from '@/lib/client/words';
import type { Activity } from '@/lib/contract/views/graph';
import { SessionLink } from './session-link';
import { sessionsByAgent } from './session-marks';

export function LoadedBy({ agent, activity }: { agent: string; activity: Activity | undefined }) {
  const sessions = sessionsByAgent(activity?.sessions).get(agent);
  if (!sessions) return null;
  return (
    <ul
      aria-label={t('graph.loaded-by')}
      className="-ml-1.5 flex max-h-24 flex-wrap overflow-y-auto"
    >
      {sessions.map((session) => (
        <li key={session.id}>
          <SessionLink session={session} />
        </li>
      ))}
    </ul>
  );
}
