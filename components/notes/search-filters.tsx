import { bindFields } from '@/components/ui/bind-fields';
import { InputField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

export const useFilters = () => useQueryParams('kind', 'project', 'from', 'to');

/** A project or a date leaves only what was said. `seen` has the projects of the results. */
export function SearchFilters({ seen }: { seen: string[] }) {
  const filters = useFilters();
  const known = useView('projects').data?.projects.map(({ id }) => id) ?? [];
  // A session that named no project is of the one whose folder it worked in.
  const worked = (useView('live', { all: 1, limit: 100 }).data?.sessions ?? []).flatMap(
    ({ project, folder }) => project ?? (folder?.split(/[\\/]/).at(-1) || []),
  );
  const projects = [...known, ...worked, ...seen].sort();
  const count = Object.values(filters).filter(Boolean).length;
  const bind = bindFields({ from: '', to: '', ...filters }, setQueryParams);
  return (
    <details className="px-2 pb-2 text-xs">
      <summary className="cursor-pointer py-1 text-muted hover:text-ink">
        {t('search.filters', { count })}
      </summary>
      <div className="grid grid-cols-2 gap-2 pt-1 *:min-w-0">
        <SelectField
          label={t('search.kind')}
          {...bind('kind')}
          none={t('search.any')}
          options={{ note: t('notes.notes'), session: t('search.sessions') }}
        />
        <SelectField
          label={t('shell.project')}
          {...bind('project')}
          none={t('search.any')}
          options={projects}
        />
        <InputField label={t('search.from')} type="date" max={filters.to} {...bind('from')} />
        <InputField label={t('search.to')} type="date" min={filters.from} {...bind('to')} />
        <p className="col-span-2 text-muted">{t('search.filters-hint')}</p>
      </div>
    </details>
  );
}
