import clsx from 'clsx';
import { CalendarClock, FileText, Pencil, Play, Trash2 } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { cardClass } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { IconButton } from '@/components/ui/icon-button';
import { lazyDialog } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { useReveal } from '@/components/ui/use-reveal';
import { reviewWrite } from '@/components/write/review-write';
import { useAction } from '@/components/write/use-action';
import { runHref } from '@/lib/client/hrefs';
import { useQueryParam } from '@/lib/client/use-query-param';
import { rich, t } from '@/lib/client/words';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { AmbientSwitch } from './agent-switches';
import { Diagram } from './diagram';
import { Outcomes } from './outcomes';
import { ScheduleLine } from './schedule-line';
import { isLive, progressLine, reasonLine, shownStatus, StatusBadge } from './status';

const RunForm = lazyDialog(() => import('./run-form'));
const ScheduleForm = lazyDialog(() => import('./schedule-form'));

interface Props {
  workflow: WorkflowView;
  board: Pick<Ambient, 'canStart' | 'canSwitch' | 'projects'>;
  selected: boolean;
  onEdit(): void;
}

/** A finished run stands for the workflow only while the file still has the same steps. */
function stepsToDraw({ latest, steps, stepCount }: WorkflowView) {
  if (latest && isLive(latest.status)) return { steps: latest.steps, total: latest.total };
  const ran = new Map(latest?.total === stepCount ? latest.steps.map((s) => [s.index, s]) : []);
  const drawn = steps.map((step) => {
    const past = ran.get(step.index);
    // A run's title has its inputs filled in.
    const isSame = past?.title === step.title || step.title.includes('{{');
    return past?.id === step.id && isSame ? { ...past, ...step } : step;
  });
  return { steps: drawn, total: stepCount };
}

export function WorkflowCard({ workflow, board, selected, onEdit }: Props) {
  const { id, name, description, form, status, schedule, latest, editable, revision } = workflow;
  const { send, disabled } = useAction();
  const ref = useReveal(selected);
  const [starting, setStarting] = useQueryParam('start');
  const [scheduling, setScheduling] = useQueryParam('schedule');
  const { projects } = workflow;
  const schedulable = editable && status !== 'invalid';
  const obstacles = schedule?.obstacles ?? [];
  const runnable = board.canStart && status === 'ready';
  const asksFirst =
    workflow.inputs.length > 0 ||
    workflow.usesProject ||
    projects.length > 0 ||
    board.projects.some(({ hasRepository }) => hasRepository);
  const remove = () =>
    reviewWrite({
      title: t('workflows.delete', { name }),
      confirmLabel: t('workflows.delete-button'),
      request: { action: { type: 'workflow.delete', workflow: id, revision } },
    });
  return (
    <section ref={ref} aria-label={name} className={clsx(cardClass, selected && 'border-accent')}>
      <div className="grid grid-cols-1 gap-3 p-4 pt-3">
        <header className="flex flex-wrap items-start justify-end gap-x-1">
          <div className="min-w-0 flex-1 basis-24 pt-1">
            <div className="flex flex-wrap items-center gap-2">
              <h2 className="min-w-0 font-semibold wrap-anywhere">{name}</h2>
              {form && (
                <Badge>{form === 'chain' ? t('workflows.chain') : t('workflows.fan-out')}</Badge>
              )}
              {workflow.concurrency > 1 && (
                <Badge>{t('workflows.at-a-time', { concurrency: workflow.concurrency })}</Badge>
              )}
              {status === 'draft' && <Badge tone="info">{t('workflows.draft')}</Badge>}
              {status === 'invalid' && <Badge tone="danger">{t('workflows.invalid')}</Badge>}
            </div>
          </div>
          {schedulable && (
            <IconButton
              icon={CalendarClock}
              label={t('workflows.schedule-button', { name })}
              onClick={() => setScheduling(id)}
            />
          )}
          <IconButton
            icon={editable ? Pencil : FileText}
            label={editable ? t('workflows.edit', { name }) : t('workflows.read', { name })}
            onClick={onEdit}
          />
          {workflow.deletable && (
            <IconButton
              icon={Trash2}
              label={t('workflows.delete', { name })}
              disabled={disabled}
              onClick={remove}
            />
          )}
          <Button
            icon={Play}
            className="ml-1"
            disabled={disabled || !runnable}
            onClick={() =>
              asksFirst ? setStarting(id) : send({ type: 'run.start', workflow: id })
            }
          >
            {t('workflows.run-button')}
          </Button>
          {description && (
            <p
              title={description}
              className="line-clamp-3 basis-full text-xs wrap-anywhere text-muted"
            >
              {description}
            </p>
          )}
          {projects.length > 0 && (
            <p className="basis-full text-xs wrap-anywhere text-muted">
              {t('workflows.named-projects', {
                count: projects.length,
                names: projects.join(', '),
              })}
            </p>
          )}
        </header>
        <Diagram form={form} {...stepsToDraw(workflow)} />
        {status === 'draft' && (
          <p className="text-xs text-muted">
            {rich('workflows.draft-hint', { code: <Code />, path: workflow.path })}
          </p>
        )}
        <DiagnosticsList
          diagnostics={workflow.diagnostics.filter(
            ({ code }) => code !== 'schedule_needs_input' || obstacles.length === 0,
          )}
        />
        {obstacles.map((obstacle) => (
          <Notice key={obstacle} tone="warn">
            {obstacle}
          </Notice>
        ))}
      </div>
      {(latest || schedule) && (
        <footer className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-2 text-xs text-muted">
          {latest && (
            <AppLink
              href={runHref(latest.id)}
              className="flex min-w-0 flex-1 basis-64 items-center gap-2 hover:text-ink"
            >
              <span className="sr-only">{t('workflows.latest-run')}</span>
              <StatusBadge status={shownStatus(latest)} />
              {latest.title !== name && (
                <span className="max-w-1/2 shrink-0 truncate text-ink">{latest.title}</span>
              )}
              {shownStatus(latest) !== 'succeeded' && (
                <span className="shrink-0 tabular-nums">{progressLine(latest)}</span>
              )}
              <span className="min-w-0 wrap-anywhere">
                {reasonLine(latest) ?? <RelativeTime time={latest.endedAt ?? latest.startedAt} />}
              </span>
            </AppLink>
          )}
          <Outcomes outcomes={workflow.outcomes} />
          {schedule && (
            <span className="ml-auto flex flex-wrap items-center gap-2">
              <ScheduleLine cron={schedule.cron} />
              {schedule.timeZone && <span>{schedule.timeZone}</span>}
              {schedule.on && schedule.nextAt && (
                <span>
                  {rich('workflows.next', { time: <RelativeTime time={schedule.nextAt} /> })}
                </span>
              )}
              <AmbientSwitch
                kind="schedule"
                id={id}
                label={t('workflows.schedule-of', { name })}
                on={schedule.on}
                allowed={
                  board.canSwitch && (schedule.on || (status === 'ready' && obstacles.length === 0))
                }
              />
            </span>
          )}
        </footer>
      )}
      {starting === id && runnable && (
        <RunForm workflow={workflow} projects={board.projects} onClose={() => setStarting(null)} />
      )}
      {scheduling === id && schedulable && (
        <ScheduleForm workflow={workflow} board={board} onClose={() => setScheduling(null)} />
      )}
    </section>
  );
}
