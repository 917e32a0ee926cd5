import { formatTokens, totalOf } from '@/components/live/wording';
import { t } from '@/lib/client/words';
import type { Usage } from '@/lib/contract/usage';
import type { ProjectSummary } from '@/lib/contract/views/projects';

export function usageLine({ sessions, usage }: { sessions: number; usage: Usage }): string {
  const tokens = formatTokens(totalOf(usage));
  return t('projects.usage-line', { sessions, tokens });
}

export function progressLine({ open, done }: ProjectSummary['counts']): string {
  return open + done === 0
    ? t('projects.no-to-dos')
    : t('projects.todo-progress', { done, total: open + done });
}
