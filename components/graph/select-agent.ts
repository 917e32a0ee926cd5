import { setQueryParams } from '@/lib/client/location';

/** Each card is an entry of the history, so that Back steps through those visited. */
export const selectAgent = (id: string | null) => setQueryParams({ agent: id }, { push: true });
