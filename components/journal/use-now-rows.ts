import {
  claimRows,
  humanRows,
  runRows,
  sessionRows,
  withoutShownRequests,
  type Row,
} from '@/components/wall/rows';
import { useView } from '@/lib/client/use-view';

function useSessions() {
  const follows = useView('overview').data?.liveSessions;
  return useView('live', follows ? { status: 'waiting,working' } : null).data;
}

/** What awaits a person, as on the wall. */
export function useAwaitingRows() {
  const live = useSessions();
  const { data, error } = useView('notifications');
  const claims = useView('state').data?.claims ?? [];
  const rows: Row[] | undefined = data && [
    ...sessionRows(live?.sessions ?? [], 'waiting'),
    ...humanRows(withoutShownRequests(data.notifications, live), claims),
  ];
  return { data: rows, error };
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
    ...sessionRows(sessions, 'working'),
    ...(ambient ? runRows(ambient) : []),
    ...claimRows(claims),
  ];
  return { data: rows, error };
}
