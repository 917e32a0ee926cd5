import { Lock } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Button, buttonClass } from '@/components/ui/button';
import { StandingBadge } from '@/components/ui/standing-badge';
import { t } from '@/lib/client/words';
import type { GraphNode } from '@/lib/contract/views/graph';
import type { Reach } from './use-reach';

interface UsableAgentsProps {
  reach: Reach;
  /** The project agents and the core's that pass the filters. */
  own: GraphNode[];
  inCore: GraphNode[];
  onSelect(id: string): void;
}

/** A fork's first screen: what it can use, beside the graph. */
export function UsableAgents({ reach, own, inCore, onSelect }: UsableAgentsProps) {
  const { lockedCount, wantsLocked, setWantsLocked } = reach;
  const groups = [
    { title: t('graph.project-agents', { count: own.length }), agents: own },
    { title: t('graph.core-count', { count: inCore.length }), agents: inCore },
  ].filter(({ agents }) => agents.length > 0);

  return (
    <aside
      aria-label={t('graph.what-you-can-use')}
      className="flex flex-col bg-surface max-lg:order-first max-lg:h-2/5 max-lg:border-b lg:w-88 lg:shrink-0 lg:border-l"
    >
      <div className="min-h-0 flex-1 overflow-y-auto p-4">
        <h2 className="text-base font-semibold tracking-tight">{t('graph.what-you-can-use')}</h2>
        <p className="mt-1 text-sm text-muted">
          {groups.length > 0 ? t('graph.invoke-hint') : t('graph.no-agents')}
        </p>
        <div className="mt-3 flex flex-wrap gap-2">
          <AppLink href="/sessions" className={buttonClass({ size: 'sm' })}>
            {t('graph.see-the-sessions')}
          </AppLink>
          <AppLink href="/ambient" className={buttonClass({ size: 'sm' })}>
            {t('graph.open-the-workflows')}
          </AppLink>
        </div>
        {groups.map(({ title, agents }) => (
          <section key={title} className="mt-4">
            <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
            <ul className="-mx-2">
              {agents.map(({ id, description, status }) => (
                <li key={id}>
                  <button
                    type="button"
                    className="block w-full rounded-md px-2 py-1.5 text-left text-sm wrap-anywhere hover:bg-raised"
                    onClick={() => onSelect(id)}
                  >
                    <span className="mr-2 font-medium">{id}</span>
                    <StandingBadge standing={status} />
                    <span className="line-clamp-2 text-xs text-muted">
                      {description || t('graph.no-description')}
                    </span>
                  </button>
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
