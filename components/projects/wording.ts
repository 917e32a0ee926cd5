import { formatTokens, totalOf } from '@/components/live/wording';
import type { Usage } from '@/lib/contract/usage';
import type { ProjectSummary } from '@/lib/contract/views/projects';

export function usageLine({ sessions, usage }: { sessions: number; usage: Usage }): string {
  const tokens = formatTokens(totalOf(usage));
  return sessions === 1 ? `1 session, ${tokens} tokens` : `${sessions} sessions, ${tokens} tokens`;
}

export function progressLine({ open, done }: ProjectSummary['counts']): string {
  return open + done === 0 ? 'No to-dos' : `${done} of ${open + done} done`;
}
