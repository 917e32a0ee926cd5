import { useRef } from 'react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { BringBackButton } from '@/components/write/bring-back-button';
import { Diffs } from '@/components/write/diff-view';
import { EffectList } from '@/components/write/effect-list';
import { rich, t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';
import { ProposalTrial } from '../trial/proposal-trial';
import { DecisionBar } from './decision-bar';
import { EditForm } from './edit-form';
import { Evidence } from './evidence';
import { SoulEntry } from './soul-entry';
import { Standing } from './standing';
import { isOpen, StatusBadge, TimeLeft } from './status';
import { useModification, type Modification } from './use-modification';
import { Wording } from './wording';

interface Props {
  proposal: ProposalView;
  onDecided(): void;
}

export function ProposalDetail({ proposal, onDecided }: Props) {
  const { pattern, by, file, change, soul, canDecide } = proposal;
  const modification = useModification(proposal);
  const editing = canDecide && modification.draft !== undefined;
  const details = useRef<HTMLDivElement>(null);

  // Letters typed before the editor has the focus must not be taken for decisions.
  function modify() {
    modification.start();
    details.current?.focus();
  }

  return (
    <>
      <header className="grid grid-cols-1 gap-2 border-b px-4 py-3 md:px-6 md:py-4">
        <h2
          className="line-clamp-3 text-base font-semibold tracking-tight wrap-anywhere"
          title={pattern}
        >
          {pattern}
        </h2>
        <p className="mb-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
          <StatusBadge proposal={proposal} />
          {file && <span className="font-mono wrap-anywhere">{file}</span>}
          <span>
            {rich('learning.proposed-by', {
              named: typeof by === 'string',
              by,
              time: <RelativeTime time={proposal.createdAt} />,
            })}
          </span>
          {isOpen(proposal.status) && <TimeLeft expiresAt={proposal.expiresAt} />}
        </p>
        {canDecide && (
          <DecisionBar
            proposal={proposal}
            modification={modification}
            onModify={modify}
            onDecided={onDecided}
          />
        )}
      </header>
      <div
        ref={details}
        data-editing={editing}
        role="group"
        aria-label={t('learning.details')}
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="grid max-w-7xl grid-cols-1 gap-4 p-4 text-sm md:p-6">
          {!editing && <Standing proposal={proposal} />}
          {!canDecide && <UnusedEdit modification={modification} />}
          <DiagnosticsList diagnostics={proposal.diagnostics} />
          {!editing && <ProposalTrial proposal={proposal} />}
          {change && !soul && (
            <Section title={t('learning.proposed-change')}>
              <p className="wrap-anywhere whitespace-pre-wrap">{change}</p>
            </Section>
          )}
          {soul && <SoulEntry soul={soul} modification={editing ? modification : undefined} />}
          {editing && !soul && <EditForm modification={modification} />}
          {editing && <Rehearsal check={modification.check} />}
          <Evidence {...proposal} />
          <Wording proposal={proposal} modification={modification} />
          {!editing && <Changes {...proposal} />}
          {editing && !modification.approval && <Changes diffs={proposal.diffs} />}
        </div>
      </div>
    </>
  );
}

function Changes({ diffs, effects = [] }: Partial<Pick<ProposalView, 'diffs' | 'effects'>>) {
  return (
    <>
      <EffectList effects={effects} />
      <Diffs diffs={diffs} />
    </>
  );
}

function Rehearsal({ check }: Pick<Modification, 'check'>) {
  if (!check) return <p className="text-muted">{t('learning.diff-placeholder')}</p>;
  const diagnostics = check.diagnostics ?? [];
  return (
    <>
      {!check.ok && diagnostics.length === 0 && <Notice tone="danger">{check.message}</Notice>}
      <DiagnosticsList diagnostics={diagnostics} />
      {check.ok && <Changes diffs={check.diffs} effects={check.effects} />}
    </>
  );
}

/** A proposal can expire, or be decided elsewhere, under someone who is still editing it. */
function UnusedEdit({ modification }: { modification: Modification }) {
  const { draft, discard, bringBack } = modification;
  const text = draft?.edit?.text ?? (draft?.soul && Object.values(draft.soul).join('\n'));
  if (!text)
    return (
      bringBack && (
        <p>
          <BringBackButton onClick={bringBack} />
        </p>
      )
    );
  return (
    <Section
      title={t('learning.draft-kept')}
      actions={
        <>
          <CopyButton text={text} label={t('learning.copy-my-edit')} />
          <Button size="sm" onClick={discard}>
            {t('learning.discard-my-edit')}
          </Button>
        </>
      }
    >
      <pre className="font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</pre>
    </Section>
  );
}
