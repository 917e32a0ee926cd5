import clsx from 'clsx';
import { ChevronRight, CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { LookBadge } from '@/components/ui/badge';
import { cardClass } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { formatCount } from '@/components/ui/figures';
import { ListSection } from '@/components/ui/list-section';
import { useQueryParam } from '@/lib/client/use-query-param';
import { rich, t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';
import { FindingList } from './finding-list';

type Group = Health['groups'][number];

const LEADING = 3;

const severities = {
  error: { label: t('health.failure'), tone: 'danger', icon: CircleAlert },
  warning: { label: t('health.warning'), tone: 'warn', icon: TriangleAlert },
  info: { label: t('health.note'), tone: 'info', icon: Info },
} as const;
const edges = { error: 'border-l-danger', warning: 'border-l-warn', info: 'border-l-info' };

export function FindingGroups({ groups, accepted }: Pick<Health, 'groups' | 'accepted'>) {
  if (groups.length === 0) {
    return (
      <EmptyState
        framed
        icon={CircleCheck}
        title={
          accepted.length > 0 ? t('health.only-accepted-left') : t('health.every-check-passes')
        }
      >
        {rich('health.checks-hint', { code: <Code /> })}
      </EmptyState>
    );
  }
  const others = groups.slice(LEADING);
  return (
    <>
      <section aria-label={t('health.what-matters-most')} className="grid grid-cols-1 gap-3">
        {groups.slice(0, LEADING).map((group) => (
          <LeadingGroup key={group.code} group={group} />
        ))}
      </section>
      {others.length > 0 && (
        <ListSection title={t('health.other-findings')}>
          {others.map((group) => (
            <FoldedGroup key={group.code} group={group} />
          ))}
        </ListSection>
      )}
    </>
  );
}

export function AcceptedGroups({ accepted }: Pick<Health, 'accepted'>) {
  if (accepted.length === 0) return null;
  return (
    <ListSection title={t('health.accepted')} actions={t('health.accepted-hint')}>
      {accepted.map((group) => (
        <FoldedGroup key={group.code} group={group} accepted />
      ))}
    </ListSection>
  );
}

function LeadingGroup({ group }: { group: Group }) {
  const { title, why, severity, count } = group;
  return (
    <article aria-label={title} className={clsx(cardClass, 'border-l-2', edges[severity])}>
      <header className="px-4 py-3">
        <div className="flex items-center gap-2">
          <h2 className="font-semibold tracking-tight">{title}</h2>
          <span className="mr-auto text-xs text-muted tabular-nums">{formatCount(count)}</span>
          <LookBadge look={severities[severity]} />
        </div>
        <p className="mt-0.5 text-sm text-muted">{why}</p>
      </header>
      <FindingList group={group} pageSize={4} />
    </article>
  );
}

function FoldedGroup({ group, accepted }: { group: Group; accepted?: boolean }) {
  const { code, title, why, severity, count } = group;
  const [openCode, setOpenCode] = useQueryParam(accepted ? 'accepted' : 'code');
  const open = openCode === code;
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpenCode(open ? null : code)}
        className="flex w-full items-center gap-2.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-raised/60"
      >
        <ChevronRight
          aria-hidden
          className={clsx('size-3.5 shrink-0 text-muted', open && 'rotate-90')}
        />
        <span className="min-w-0 flex-1">
          <span className="text-sm font-medium">{title}</span>
          <span className="ml-2 text-xs text-muted tabular-nums">{formatCount(count)}</span>
          <span className="block text-xs text-muted">{why}</span>
        </span>
        {!accepted && <LookBadge look={severities[severity]} />}
      </button>
      {open && <FindingList group={group} pageSize={20} accepted={accepted} />}
    </li>
  );
}
