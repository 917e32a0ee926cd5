import clsx from 'clsx';
import {
  CircleCheck,
  CircleDot,
  ExternalLink,
  GitBranch,
  TriangleAlert,
  Undo2,
} from 'lucide-react';
import { toneText, type Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { RunLanding } from '@/lib/contract/views/jobs';
import type { InteractionView, RunView } from '@/lib/contract/views/workflows';

function lookOf(
  { landed, commit, branchState, branch }: RunView,
  landing: RunLanding,
): Required<Look> {
  const { busy, obstacle, reverted, pushed, target, canLand } = landing;
  if (busy) return { label: t('job-page.busy', { kind: busy }), tone: 'info', icon: CircleDot };
  if (obstacle) return { label: obstacle.text, tone: 'warn', icon: TriangleAlert };
  if (landed && reverted) {
    const label = t('jobs.reverted', { branch: landed.branch, commit: reverted.slice(0, 7) });
    return { label, tone: 'neutral', icon: Undo2 };
  }
  if (landed) {
    const label = t('jobs.landed', {
      branch: landed.branch,
      elsewhere: !!landed.elsewhere,
      commit: landed.commit.slice(0, 7),
    });
    return { label, tone: 'ok', icon: CircleCheck };
  }
  if (pushed && pushed.commit === commit)
    return { label: t('jobs.pushed', { remote: pushed.remote }), tone: 'ok', icon: CircleCheck };
  const plain = { tone: 'neutral', icon: GitBranch } as const;
  if (!canLand)
    return { ...plain, label: t('job-page.branch-state', { branch, state: branchState }) };
  return { ...plain, label: target ? t('job-page.lands-on', { target }) : t('jobs.no-target') };
}

/** Where the work stands on its way to its branch. A review's text says why it is asked for. */
export function LandingStatus({
  run,
  landing,
  review,
}: {
  run: RunView;
  landing: RunLanding;
  review?: InteractionView;
}) {
  const { label, tone, icon: Icon } = lookOf(run, landing);
  const url = landing.pushed?.url;
  return (
    <p role="status" className="flex min-w-0 flex-1 basis-56 gap-2 text-sm wrap-anywhere">
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', toneText[tone])} />
      <span
        className={clsx('line-clamp-5 min-w-0', tone === 'neutral' && 'text-muted')}
        title={label}
      >
        {tone === 'neutral' && review && <span className="text-ink">{review.text} </span>}
        {label}{' '}
        {url && /^https?:\/\//.test(url) && (
          <a
            href={url}
            target="_blank"
            rel="noreferrer"
            title={url}
            className="inline-flex items-center gap-1 text-accent underline"
          >
            {t('job-page.open-pull-request')}
            <ExternalLink aria-hidden className="size-3" />
          </a>
        )}
      </span>
    </p>
  );
}
