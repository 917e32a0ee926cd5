import clsx from 'clsx';
import { Lock } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { StandingBadge } from '@/components/ui/standing-badge';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { takesJobs } from '@/lib/contract/takes-jobs';
import type { GraphNode } from '@/lib/contract/views/graph';
import { GiveJobButton } from './give-job-button';
import { selectAgent } from './select-agent';
import type { Reach } from './use-reach';

interface UsableAgentsProps {
  reach: Reach;
  /** The project agents and the core's that pass the filters. */
  own: GraphNode[];
  inCore: GraphNode[];
}

/** A fork's first screen: what it can use, beside the graph. */
export function UsableAgents({ reach, own, inCore }: UsableAgentsProps) {
  const { lockedCount, wantsLocked, setWantsLocked } = reach;
  const forJobs = useView('step-agents')
    .data?.agents.filter(takesJobs)
    .map(({ id }) => id);
  const rank = ({ id }: GraphNode) => (forJobs?.includes(id) ? 0 : 1);
  const groups = [
    { title: t('graph.project-agents', { count: own.length }), agents: own },
    { title: t('graph.core-count', { count: inCore.length }), agents: inCore },
  ].filter(({ agents }) => agents.length > 0);

  return (
    <aside
      aria-label={t('graph.what-you-can-use')}
      className={clsx(
        'flex flex-col bg-surface max-lg:order-first max-lg:border-b lg:shrink-0 lg:border-l',
        reach.isMostlyCore ? 'max-lg:h-1/2 lg:w-2/3' : 'max-lg:h-2/5 lg:w-88',
      )}
    >
      <div className="min-h-0 flex-1 overflow-y-auto p-4">
        <h2 className="text-base font-semibold tracking-tight">{t('graph.what-you-can-use')}</h2>
        <p className="mt-1 text-sm text-muted">
          {groups.length > 0 ? t('graph.invoke-hint') : t('graph.no-agents')}
        </p>
        <div className="mt-3 flex flex-wrap gap-2">
          <GiveJobButton variant="primary" />
          <ButtonLink href="/sessions" size="sm">
            {t('graph.see-the-sessions')}
          </ButtonLink>
          <ButtonLink href="/ambient" size="sm">
            {t('graph.open-the-workflows')}
          </ButtonLink>
        </div>
        {groups.map(({ title, agents }) => (
          <section key={title} className="mt-4">
            <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
            <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(17rem,100%),1fr))] gap-2">
              {agents
                .toSorted((a, b) => rank(a) - rank(b))
                .map(({ id, description, status }) => (
                  <li key={id} className="flex items-start rounded-md border hover:bg-raised">
                    <button
                      type="button"
                      className="grid min-w-0 flex-1 content-start self-stretch rounded-md px-2.5 py-1.5 text-left text-sm wrap-anywhere"
                      onClick={() => selectAgent(id)}
                    >
                      <span>
                        <span className="mr-2 font-medium">{id}</span>
                        <StandingBadge standing={status} />
                      </span>
                      <span className="line-clamp-2 text-xs text-muted">
                        {description || t('graph.no-description')}
                      </span>
                    </button>
                    <div className="shrink-0 p-1.5 pl-0">
                      {forJobs?.includes(id) && (
                        <GiveJobButton agent={id} aria-label={t('graph.give-a-job-to', { id })}>
                          {t('graph.job-button')}
                        </GiveJobButton>
                      )}
                      {forJobs?.includes(id) === false && <Badge>{t('graph.session-only')}</Badge>}
                    </div>
                  </li>
                ))}
            </ul>
          </section>
        ))}
      </div>
      {lockedCount > 0 && (
        <div className="border-t px-2 py-1">
          <Button
            variant="ghost"
            size="sm"
            icon={Lock}
            onClick={() => setWantsLocked(!wantsLocked)}
          >
            {wantsLocked ? t('graph.hide-locked') : t('graph.show-locked', { lockedCount })}
          </Button>
        </div>
      )}
    </aside>
  );
}
