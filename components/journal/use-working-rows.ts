import { claimRows, runRows, sessionRows, type Row } from '@/components/wall/rows';
import { useView } from '@/lib/client/use-view';

function useSessions() {
  const follows = useView('overview').data?.liveSessions;
  return useView('live', follows ? { status: 'waiting,working' } : null).data;
}

/** Sessions, runs and claims. A claim whose session is listed has no row of its own. */
export function useWorkingRows() {
  const sessions = useSessions()?.sessions ?? [];
  const { data, error } = useView('state');
  const ambient = useView('ambient', { limit: 50 }).data;
  const claims = data?.claims.filter(
    ({ id, status }) => status !== 'waiting_human' && !sessions.some(({ claim }) => claim === id),
  );
  const rows: Row[] | undefined = claims && [
    ...sessionRows(sessions.filter(({ status }) => status === 'working')),
    ...(ambient ? runRows(ambient) : []),
    ...claimRows(claims),
  ];
  return { data: rows, error };
}
