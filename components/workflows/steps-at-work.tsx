import { TextLink } from '@/components/ui/app-link';
import { formatCost } from '@/components/ui/figures';
import { Section } from '@/components/ui/section';
import { Tail } from '@/components/ui/tail';
import { runHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { WorkView } from '@/lib/contract/work';
import { Elapsed } from './elapsed';
import { SessionLink } from './run-sessions';

/** The running steps of all runs. */
export function StepsAtWork() {
  const steps = useView('work').data?.steps ?? [];
  if (steps.length === 0) return null;
  return (
    <Section title={t('workflows.active-steps')} count={steps.length} flush>
      <div className="divide-y">
        {steps.map((step) => (
          <StepAtWork key={`${step.run} ${step.step}`} step={step} />
        ))}
      </div>
    </Section>
  );
}

type Step = WorkView['steps'][number];

export function StepFacts({ step, linked }: { step: Step; linked?: boolean }) {
  const { title, agent, startedAt, toolCount, costUsd, session } = step;
  return (
    <header className="flex flex-wrap items-baseline gap-x-4 gap-y-1 text-muted tabular-nums">
      <h3 className="mr-auto min-w-0 text-sm font-medium wrap-anywhere text-ink">{title}</h3>
      {linked && <RunLink id={step.run} />}
      {session && <SessionLink id={session}>{t('workflows.session')}</SessionLink>}
      <span>{agent}</span>
      {toolCount > 0 && <span>{t('workflows.tool-calls', { toolCount })}</span>}
      {!!costUsd && <span>{formatCost(costUsd)}</span>}
      <span>
        <Elapsed startedAt={startedAt} endedAt={null} live />
      </span>
    </header>
  );
}

function StepAtWork({ step }: { step: Step }) {
  const { title, text, tools, toolCount } = step;
  return (
    <article aria-label={title} className="grid grid-cols-1 gap-2 p-4 text-xs">
      <StepFacts step={step} linked />
      {!text && toolCount === 0 && <p className="text-muted">{t('workflows.no-output-yet')}</p>}
      <div className="flex gap-2 empty:hidden max-md:flex-col">
        {text && (
          <Tail label={t('workflows.output-of', { title })} className="max-h-64 md:flex-2">
            {text}
          </Tail>
        )}
        {tools.length > 0 && (
          <Tail label={t('workflows.tools-of', { title })} className="max-h-64 md:flex-1">
            {tools.map(({ name, target }, index) => (
              <p key={index}>
                <span className="font-semibold">{name}</span>{' '}
                <span className="text-muted">{target}</span>
              </p>
            ))}
          </Tail>
        )}
      </div>
    </article>
  );
}

function RunLink({ id }: { id: string }) {
  const run = useView('runs/{id}', { id, limit: 1 }).data;
  return run && <TextLink href={runHref(id)}>{run.title}</TextLink>;
}
