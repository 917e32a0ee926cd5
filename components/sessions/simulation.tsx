import { Select } from '@/components/ui/select';
import { useQueryParam, useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Sessions } from '@/lib/contract/views/sessions';

/** The parameters of the boot that is simulated, for a view. */
export function useSimulation() {
  const { simulate: tier, project } = useQueryParams('simulate', 'project');
  return { tier, project };
}

export function builderHref(session: string | null, simulation: ReturnType<typeof useSimulation>) {
  const query = new URLSearchParams();
  if (session) query.set('session', session);
  if (simulation.tier) query.set('simulate', simulation.tier);
  if (simulation.project) query.set('project', simulation.project);
  return query.size > 0 ? `/sessions?${query}` : '/sessions';
}

const labelClass = 'flex items-center gap-2 text-xs text-muted';
export function SimulationControls({ view }: { view?: Pick<Sessions, 'projects'> }) {
  const [tier, setTier] = useQueryParam('simulate');
  const [project, setProject] = useQueryParam('project');
  const overview = useView('overview').data;
  const tiers = overview?.tiers ?? [];
  return (
    <>
      {(tiers.length > 1 || tier) && (
        <label className={labelClass}>
          {t('sessions.tier')}
          <Select
            aria-label={t('sessions.simulated-tier')}
            value={tier ?? overview?.tier}
            onChange={(picked) => setTier(picked === overview?.tier ? null : picked)}
            options={tiers}
            labelOf={(name) => (name === overview?.tier ? t('sessions.active', { name }) : name)}
          />
        </label>
      )}
      <label className={labelClass}>
        {t('sessions.project')}
        <Select
          aria-label={t('sessions.simulated-project')}
          className="max-w-40"
          value={project}
          onChange={setProject}
          none={t('sessions.none')}
          options={view?.projects ?? []}
        />
      </label>
    </>
  );
}
