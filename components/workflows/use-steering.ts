import { sendWrite } from '@/components/write/send-write';
import { useDecision } from '@/components/write/use-decision';
import type { RunSummary } from '@/lib/contract/views/workflows';

type Named = Pick<RunSummary, 'id' | 'title'>;

/** The engine's summary has the id: History keeps it, for readers who may not see the title. */
export const byTitle =
  ({ id, title }: Named) =>
  (summary: string) =>
    summary.replace(id, () => title);

/** For the buttons that pause, resume or retry a run. */
export const useSteering = (run: Named) =>
  useDecision((request) => sendWrite(request, byTitle(run)));
