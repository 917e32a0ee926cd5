import { useView } from '@/lib/client/use-view';
import type { ViewParams } from '@/lib/contract/uri';

/** The journal, with the days and times of the browser's zone. Null parameters skip it. */
export function useJournal(params: ViewParams | null = {}, options?: { keepPrevious: boolean }) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // A browser that cannot tell its zone says "Etc/Unknown", which is no zone to ask for.
  const zone = timeZone && timeZone !== 'Etc/Unknown' && { timeZone };
  return useView('journal', params && { ...params, ...zone }, options);
}
