import clsx from 'clsx';
import { Circle, CircleCheck } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { useAction } from '@/components/write/use-action';
import type { FirstSteps } from '@/lib/contract/views/first-steps';
import { useConnected } from './use-connected';

const STEPS = [
  {
    id: 'connect',
    href: '/today?connect=1',
    title: 'Connect Claude Code',
    hint: 'Give it the tools of this brain.',
  },
  {
    id: 'session',
    href: '/live',
    title: 'See a first session',
    hint: 'Turn following on, then use the brain in Claude Code.',
  },
  {
    id: 'project',
    href: '/projects?new=1',
    title: 'Make a project',
    hint: 'It gathers its to-dos, sessions and runs.',
  },
  {
    id: 'run',
    href: '/ambient',
    title: 'Run a first workflow',
    hint: 'Run one of the board, or make one from a recipe.',
  },
] as const;

export default function Checklist({ steps }: { steps: FirstSteps }) {
  const connect = useConnected();
  const { send, disabled } = useAction();
  const done = { ...steps, connect };
  const count = STEPS.filter(({ id }) => done[id]).length;
  if (connect === undefined || count === STEPS.length) return null;
  return (
    <Section
      flush
      title="First steps"
      actions={
        <>
          <span className="tabular-nums">{`${count} of ${STEPS.length} done`}</span>
          <Button
            size="sm"
            variant="ghost"
            disabled={disabled}
            onClick={() => send({ type: 'settings.set', hideFirstSteps: true })}
          >
            Dismiss
          </Button>
        </>
      }
    >
      <ol className="grid grid-cols-1 gap-0.5 p-1.5 sm:grid-cols-2 xl:grid-cols-4">
        {STEPS.map(({ id, href, title, hint }) => {
          const Icon = done[id] ? CircleCheck : Circle;
          return (
            <li key={id}>
              <AppLink
                href={href}
                prefetch={false}
                className="flex h-full gap-2.5 rounded-md px-2.5 py-2 hover:bg-raised/60"
              >
                <Icon
                  role="img"
                  aria-label={done[id] ? 'Done' : 'To do'}
                  className={clsx('mt-0.5 size-4 shrink-0', done[id] ? 'text-ok' : 'text-muted')}
                />
                <span>
                  <span
                    className={clsx(
                      'block text-[0.8125rem] font-medium',
                      done[id] ? 'text-muted' : 'text-accent',
                    )}
                  >
                    {title}
                  </span>
                  <span className="block text-xs text-muted">{hint}</span>
                </span>
              </AppLink>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
