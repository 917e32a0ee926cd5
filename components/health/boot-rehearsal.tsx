import { Badge } from '@/components/ui/badge';
import { bindFields } from '@/components/ui/bind-fields';
import { formatCount } from '@/components/ui/figures';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { SelectField } from '@/components/ui/select';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { BootMode } from '@/lib/contract/actions/constitution';
import type { Boot } from '@/lib/contract/views/health';

const levels: BootMode[] = ['FULL', 'SEMI+', 'SEMI', 'NO'];

export function BootRehearsal() {
  const boot = useQueryParams('session', 'project', 'level');
  const bind = bindFields(boot, setQueryParams);
  const choices = useView('sessions').data;
  const view = useView('boot', boot, { keepPrevious: true });
  return (
    <Section title={t('health.boot-rehearsal')} actions={t('health.boot-preview-title')}>
      <div className="mb-3 grid grid-cols-3 gap-2 *:grid-cols-1">
        <SelectField
          label={t('health.session')}
          none={t('health.default')}
          options={choices?.sessions.map(({ id }) => id) ?? []}
          {...bind('session')}
        />
        <SelectField
          label={t('health.project')}
          none={t('health.none')}
          options={choices?.projects ?? []}
          {...bind('project')}
        />
        <SelectField
          label={t('health.level')}
          none={t('health.default')}
          options={levels}
          {...bind('level')}
        />
      </div>
      <ViewBoundary view={view} label={t('health.the-rehearsal')}>
        {(data) => <BootReport boot={data} />}
      </ViewBoundary>
    </Section>
  );
}

function BootReport({ boot }: { boot: Boot }) {
  const { requested, mode, degradedBecause, warnings, entries, total, always } = boot;
  return (
    <div className="grid grid-cols-1 gap-2 text-xs">
      <p role="status" className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Term name="boot mode">{t('health.mode')}</Term>
        <Badge tone={mode === requested ? 'ok' : 'warn'}>{mode}</Badge>
        {mode !== requested && (
          <span className="text-muted">{t('health.degraded-from', { requested })}</span>
        )}
        <span className="ml-auto text-muted tabular-nums">
          {t('health.token-count', { tokens: total.tokens + always.tokens })}
        </span>
      </p>
      {degradedBecause && <p className="text-muted">{degradedBecause}</p>}
      {warnings.map((warning, index) => (
        <Notice key={index} tone="warn">
          {warning}
        </Notice>
      ))}
      <ol aria-label={t('health.loaded-in-order')} className="divide-y">
        {entries.map(({ layer, path, missing, tokens }, index) => (
          <li key={index} className="flex items-center gap-2 py-1.5">
            <span className="min-w-5 shrink-0 text-muted">{layer}</span>
            <span className="min-w-0 flex-1 font-mono wrap-anywhere">{path}</span>
            {missing ? (
              <Badge tone="danger">{t('health.missing')}</Badge>
            ) : (
              <span className="text-muted tabular-nums">{formatCount(tokens)}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
