import { Badge } from '@/components/ui/badge';
import { Field } from '@/components/ui/field';
import { countOf, formatCount } from '@/components/ui/figures';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import type { BootMode } from '@/lib/contract/actions/constitution';
import type { Boot } from '@/lib/contract/views/health';

const levels: BootMode[] = ['FULL', 'SEMI+', 'SEMI', 'NO'];

export function BootRehearsal() {
  const [session] = useQueryParam('session');
  const [project] = useQueryParam('project');
  const [level] = useQueryParam('level');
  const choices = useView('sessions').data;
  const view = useView(
    'boot',
    { session: session ?? undefined, project: project ?? undefined, level: level ?? undefined },
    { keepPrevious: true },
  );
  return (
    <Section title="Boot rehearsal" actions="What an agent would load">
      <div className="mb-3 grid grid-cols-3 gap-2">
        <Choice label="Session" none="Default" options={choices?.sessions.map(({ id }) => id)} />
        <Choice label="Project" none="None" options={choices?.projects} />
        <Choice label="Level" none="Default" options={levels} />
      </div>
      <div>
        <ViewBoundary view={view} label="the rehearsal">
          {(boot) => <BootReport boot={boot} />}
        </ViewBoundary>
      </div>
    </Section>
  );
}

interface ChoiceProps {
  /** In lower case, also its URL parameter. */
  label: string;
  none: string;
  options?: string[];
}

function Choice({ label, none, options = [] }: ChoiceProps) {
  const [value, setValue] = useQueryParam(label.toLowerCase());
  return (
    <Field label={label} className="grid-cols-1">
      <Select value={value ?? ''} onChange={({ target }) => setValue(target.value)}>
        <option value="">{none}</option>
        {[...new Set(value ? [...options, value] : options)].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </Select>
    </Field>
  );
}

function BootReport({ boot }: { boot: Boot }) {
  const { requested, mode, degradedBecause, warnings, entries, total, always } = boot;
  return (
    <div className="grid grid-cols-1 gap-2 text-xs">
      <p role="status" className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Term name="boot mode">Mode</Term>
        <Badge tone={mode === requested ? 'ok' : 'warn'}>{mode}</Badge>
        {mode !== requested && <span className="text-muted">degraded from {requested}</span>}
        <span className="ml-auto text-muted tabular-nums">
          {countOf(total.tokens + always.tokens, 'token')}
        </span>
      </p>
      {degradedBecause && <p className="text-muted">{degradedBecause}</p>}
      {warnings.map((warning, index) => (
        <Notice key={index} tone="warn">
          {warning}
        </Notice>
      ))}
      <ol aria-label="Loaded, in order" className="divide-y">
        {entries.map(({ layer, path, missing, tokens }, index) => (
          <li key={index} className="flex items-center gap-2 py-1.5">
            <span className="min-w-5 shrink-0 text-muted">{layer}</span>
            <span className="min-w-0 flex-1 font-mono wrap-anywhere">{path}</span>
            {missing ? (
              <Badge tone="danger">Missing</Badge>
            ) : (
              <span className="text-muted tabular-nums">{formatCount(tokens)}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
