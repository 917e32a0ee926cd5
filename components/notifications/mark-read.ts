import { announceWrite } from '@/components/write/send-write';
import { write } from '@/lib/client/write';
const IDS_PER_WRITE = 1000;

/** The mark going away is confirmation enough, so only a failure is announced. */
export async function markRead(ids?: string[]) {
  const action = { type: 'notifications.read', ids: ids?.slice(0, IDS_PER_WRITE) } as const;
  const result = await write({ action });
  if (!result.ok) await announceWrite(result);
  else if (ids && ids.length > IDS_PER_WRITE) await markRead(ids.slice(IDS_PER_WRITE));
}
