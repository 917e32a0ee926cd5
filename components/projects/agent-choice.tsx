import clsx from 'clsx';
import { formatTokens } from '@/components/live/wording';
import { Details } from '@/components/ui/details';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { NewJob } from '@/lib/contract/views/jobs';

/** As `?agent=`, since a URI drops what is empty. No agent has this id. */
export const agentParam = (chosen: string | undefined) => (chosen === '' ? '-' : chosen);

function Reads({ reads, tokens, budget }: NewJob) {
  const files = reads.filter(({ fits }) => fits).length;
  const left = reads.length - files;
  return (
    <Details label={t('give.reads', { files, left, tokens: formatTokens(tokens) })}>
      <ul className="divide-y rounded-md border empty:hidden">
        {reads.map(({ title, tokens, fits }) => (
          <li key={title} className="flex items-baseline gap-3 px-2.5 py-1">
            <span className={clsx('min-w-0 flex-1 font-mono wrap-anywhere', !fits && 'text-muted')}>
              {title}
            </span>
            {!fits && <span className="text-warn">{t('give.reads-left-out')}</span>}
            <span className="text-muted tabular-nums">{formatTokens(tokens)}</span>
          </li>
        ))}
      </ul>
      <p className="text-muted">{t('give.reads-budget', { budget: formatTokens(budget) })}</p>
    </Details>
  );
}

interface Props {
  job: NewJob | undefined;
  /** Undefined follows the suggestion, and '' is no agent. */
  chosen: string | undefined;
  onChoose(agent: string): void;
}

/** Who does a job, and what they will read. */
export function AgentChoice({ job, chosen, onChoose }: Props) {
  const agent = chosen ?? job?.suggested ?? '';
  const agents = job?.agents.toSorted((a, b) => a.id.localeCompare(b.id)) ?? [];
  const description = agents.find(({ id }) => id === agent)?.description;
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <SelectField
        label={t('give.agent')}
        hint={description && <span className="line-clamp-2">{description}</span>}
        value={agent}
        onChange={onChoose}
        none={t('give.no-agent')}
        options={agents.map(({ id }) => id)}
        labelOf={(id) => (id === job?.suggested ? t('give.agent-suggested', { id }) : id)}
      />
      <div className="min-h-4">{job && <Reads {...job} />}</div>
    </div>
  );
}
