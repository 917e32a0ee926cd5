import { useNow } from '@/lib/client/clock';
import { formatDuration } from '@/lib/client/duration';
import { t } from '@/lib/client/words';

export const formatElapsed = (ms: number) =>
  ms < 1000 ? t('workflows.ms', { value: Math.max(0, Math.round(ms)) }) : formatDuration(ms);

interface Props {
  startedAt: string | null;
  endedAt: string | null;
  /** Still going on. Otherwise a missing end is unknown, and no duration is shown. */
  live: boolean;
}

export function Elapsed({ startedAt, endedAt, live }: Props) {
  if (!startedAt) return null;
  if (live) return <Ticking since={Date.parse(startedAt)} />;
  return endedAt && formatElapsed(Date.parse(endedAt) - Date.parse(startedAt));
}

function Ticking({ since }: { since: number }) {
  return formatDuration(useNow(1000) - since);
}
