import { useState } from 'react';
import { GiveButton } from '@/components/projects/give-button';
import { openTodos } from '@/components/projects/open-todos';
import { Words } from '@/components/projects/words';
import { AppLink, InlineLink } from '@/components/ui/app-link';
import { lazyDialog } from '@/components/ui/lazy';
import { QuietLine, Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { projectHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { ProjectSummary } from '@/lib/contract/views/projects';
import { ShortRows } from './short-rows';

const GiveTodos = lazyDialog(() => import('@/components/projects/give-todos'));

const TODOS_A_PROJECT = 2;
const ALL_PROJECTS = { limit: 500 };

function ProjectTodos({ id, title, counts }: ProjectSummary) {
  const todos = useView('projects/{id}', { id }).data?.todos;
  const [giving, setGiving] = useState<string>();
  const open = openTodos(todos ?? []);
  const next = open
    .filter(({ todo, parent }) => todo.state !== 'paused' && !open.some(({ id }) => id === parent))
    .slice(0, TODOS_A_PROJECT);
  return (
    <li className="flex gap-x-3 px-4 py-1.5 max-sm:flex-col">
      <AppLink
        href={projectHref(id)}
        prefetch={false}
        title={title}
        className="group flex shrink-0 items-baseline gap-2 self-start py-1 sm:w-44"
      >
        <span className="truncate text-sm font-medium group-hover:underline">{id}</span>
        <span className="shrink-0 text-xs text-muted">
          {t('journal.open-todos', { count: counts.open })}
        </span>
      </AppLink>
      <ul aria-label={id} className="min-w-0 flex-1 text-sm">
        {next.map(({ id, todo }) => (
          <li key={id} className="flex items-center gap-2">
            <span className="my-1 line-clamp-2 min-w-0 flex-1 wrap-anywhere">
              <Words text={todo.text} />
            </span>
            <GiveButton todo={todo} onClick={() => setGiving(id)} />
          </li>
        ))}
        {todos && next.length === 0 && (
          <li className="py-1 text-muted">{t('journal.todos-taken')}</li>
        )}
      </ul>
      {giving && (
        <GiveTodos project={id} open={open} first={giving} onClose={() => setGiving(undefined)} />
      )}
    </li>
  );
}

/** The projects that have something open, the last worked on first. */
export function NextTodos() {
  const view = useView('projects', ALL_PROJECTS);
  if (useView('overview').data?.stock) return null;
  return (
    <Section flush title={t('journal.next-todos')}>
      <ViewBoundary view={view} label={t('journal.next-todos-label')}>
        {({ projects }) => {
          const busy = projects
            .filter(({ counts, status }) => counts.open > 0 && !/^archiv/i.test(status ?? ''))
            .sort((a, b) => (b.updatedAt ?? '').localeCompare(a.updatedAt ?? ''));
          return busy.length > 0 ? (
            <ShortRows most={4} className="divide-y">
              {busy.map((project) => (
                <ProjectTodos key={project.id} {...project} />
              ))}
            </ShortRows>
          ) : (
            <QuietLine>
              {rich('journal.no-todos', { link: <InlineLink href="/projects" /> })}
            </QuietLine>
          );
        }}
      </ViewBoundary>
    </Section>
  );
}
