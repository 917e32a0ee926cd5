import { Excerpt } from '@/components/notes/excerpt';
import { TextLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { noteHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { ProjectView } from '@/lib/contract/views/projects';
import { ProjectClaims, ProjectRuns, ProjectSessions } from './project-activity';
import { TaskBox } from './task-box';
import { TodoList } from './todo-list';

export default function ProjectBody({ project }: { project: ProjectView }) {
  const { id, status, state, handoff, claims, runs } = project;
  return (
    <>
      <DiagnosticsList diagnostics={project.diagnostics} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-5">
        <div className="grid grid-cols-1 gap-4 lg:col-span-3">
          <TaskBox project={id} />
          <TodoList project={project} />
          <Section
            title={t('projects.latest-handoff')}
            actions={
              handoff && (
                <>
                  <RelativeTime time={handoff.at} />
                  <TextLink href={noteHref(handoff.path)}>
                    {t('projects.open-the-handoff')}
                  </TextLink>
                </>
              )
            }
          >
            {handoff ? (
              <Excerpt path={handoff.path}>{handoff.content}</Excerpt>
            ) : (
              <p className="text-sm text-muted">{t('projects.no-handoffs')}</p>
            )}
          </Section>
        </div>
        <div className="grid grid-cols-1 gap-4 lg:col-span-2">
          <Section title={t('projects.state')} actions={status && <Badge>{status}</Badge>}>
            {state ? (
              <Excerpt path={project.path}>{state}</Excerpt>
            ) : (
              <p className="text-sm text-muted">{t('projects.no-state-hint')}</p>
            )}
          </Section>
          <ProjectSessions project={id} />
          {claims.length > 0 && <ProjectClaims claims={claims} />}
          <ProjectRuns runs={runs} />
        </div>
      </div>
    </>
  );
}
