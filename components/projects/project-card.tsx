import clsx from 'clsx';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { cardClass } from '@/components/ui/card';
import { ProgressBar } from '@/components/ui/progress-bar';
import { RelativeTime } from '@/components/ui/relative-time';
import { projectHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';
import type { ProjectSummary } from '@/lib/contract/views/projects';
import { progressLine, usageLine } from './wording';
import { Words } from './words';

interface Props {
  project: ProjectSummary;
  used: Live['usageBy']['project'][number] | undefined;
}

export function ProjectCard({ project, used }: Props) {
  const { id, title, status, summary, counts, next, updatedAt } = project;
  const share = counts.done / (counts.done + counts.open || 1);
  return (
    <li className="grid grid-cols-1">
      <AppLink
        href={projectHref(id)}
        className={clsx(cardClass, 'flex flex-col gap-2 p-4 transition-colors hover:border-accent')}
      >
        <div className="flex items-center gap-2">
          <h2 className="mr-auto truncate font-semibold">{title}</h2>
          {counts.activeClaims > 0 && (
            <Badge tone="ok" dot>
              {t('projects.at-work')}
            </Badge>
          )}
          {status && <Badge className="max-w-32 overflow-hidden">{status}</Badge>}
        </div>
        {summary && (
          <p className="line-clamp-2 text-sm wrap-anywhere text-muted">
            <Words text={summary} />
          </p>
        )}
        <p className="mt-auto min-h-6 truncate pt-1 text-sm">
          {next && <Words text={t('projects.next-todo', { next })} />}
        </p>
        <ProgressBar percent={share * 100} tone="ok" className="h-1" />
        <p className="flex flex-wrap gap-x-3 text-xs text-muted tabular-nums">
          <span>{progressLine(counts)}</span>
          {used && <span>{usageLine(used)}</span>}
          {updatedAt && <RelativeTime time={updatedAt} className="ml-auto" />}
        </p>
      </AppLink>
    </li>
  );
}
