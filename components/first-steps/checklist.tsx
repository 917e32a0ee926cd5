import clsx from 'clsx';
import { Circle, CircleCheck } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { ActionButton } from '@/components/write/write-button';
import { projectHref, runHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { FirstSteps } from '@/lib/contract/views/first-steps';
import { useConnected } from './use-connected';

function stepsFor({ jobProject: project, jobToLand }: FirstSteps) {
  const todos = project ? projectHref(project) : '/projects';
  return [
    {
      id: 'project',
      href: '/projects?new=1',
      title: t('first-steps.make-a-project'),
      hint: t('first-steps.project-hint'),
    },
    {
      id: 'job',
      href: todos,
      title: t('first-steps.job-title'),
      hint: t('first-steps.give-hint', { hasProject: !!project, project }),
    },
    {
      id: 'landed',
      href: jobToLand ? runHref(jobToLand) : todos,
      title: t('first-steps.land-title'),
      hint: t('first-steps.land-hint'),
    },
    {
      id: 'rule',
      href: '/rules',
      title: t('first-steps.rule-title'),
      hint: t('first-steps.rule-hint'),
    },
    {
      id: 'connect',
      href: '/today?connect=1',
      title: t('first-steps.connect-claude-code'),
      hint: t('first-steps.connect-hint'),
    },
  ] as const;
}

export default function Checklist({ steps }: { steps: FirstSteps }) {
  const connect = useConnected();
  const done = { ...steps, connect };
  const listed = stepsFor(steps);
  const count = listed.filter(({ id }) => done[id]).length;
  const next = listed.find(({ id }) => !done[id])?.id;
  if (!next || (next === 'connect' && connect === undefined)) return null;
  return (
    <Section
      flush
      title={t('first-steps.first-steps')}
      actions={
        <>
          <span className="tabular-nums">
            {t('first-steps.of-done', { count, total: listed.length })}
          </span>
          <ActionButton
            size="sm"
            variant="ghost"
            action={{ type: 'settings.set', hideFirstSteps: true }}
          >
            {t('first-steps.dismiss')}
          </ActionButton>
        </>
      }
    >
      <ol className="grid grid-cols-1 gap-0.5 p-1.5">
        {listed.map(({ id, href, title, hint }) => {
          const Icon = done[id] ? CircleCheck : Circle;
          return (
            <li key={id}>
              <AppLink
                href={href}
                prefetch={false}
                className="flex h-full gap-2.5 rounded-md px-2.5 py-1.5 hover:bg-raised/60"
              >
                <Icon
                  role="img"
                  aria-label={done[id] ? t('first-steps.done') : t('first-steps.to-do')}
                  className={clsx('mt-0.5 size-4 shrink-0', done[id] ? 'text-ok' : 'text-muted')}
                />
                <span>
                  <span
                    className={clsx(
                      'block text-sm font-medium',
                      done[id] && 'text-muted',
                      id === next && 'text-accent',
                    )}
                  >
                    {title}
                  </span>
                  {id === next && <span className="block text-xs text-muted">{hint}</span>}
                </span>
              </AppLink>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
