import { useState } from 'react';
import { reviewWrite } from '@/components/write/review-write';
import { useAction } from '@/components/write/use-action';
import { trialHref } from '@/lib/client/hrefs';
import { useNavigate } from '@/lib/client/use-navigate';
import { t } from '@/lib/client/words';
import type { SessionView } from '@/lib/contract/views/sessions';
import { applyDraft, withStep, type Step } from './draft';
import { useSimulation } from './simulation';
import { useStoredDraft } from './use-stored-draft';

export function useSessionDraft(session: SessionView) {
  const { id, revision } = session;
  const { draft, setDraft, discarded, discard, bringBack, clear } = useStoredDraft(id);
  const simulate = useSimulation();
  const [saving, setSaving] = useState(false);
  const { send, disabled: isSending } = useAction();
  const navigate = useNavigate();
  const steps = draft?.steps ?? [];
  const outdated = draft !== undefined && draft.revision !== revision;
  const keep = (next: Step[]) => setDraft(next.length > 0 ? { revision, steps: next } : undefined);

  async function save() {
    setSaving(true);
    const edits = steps.map(({ edit }) => edit);
    const result = await reviewWrite({
      title: t('sessions.save-id', { id }),
      confirmLabel: t('sessions.save'),
      request: { action: { type: 'session.edit', session: id, edits, revision }, simulate },
    });
    if (result?.ok) clear();
    setSaving(false);
  }

  /** The draft becomes a proposal, which opens on its trial. */
  async function tryFirst() {
    const edits = steps.map(({ edit }) => edit);
    const result = await send({ type: 'session.propose', session: id, edits, revision });
    if (!result.ok) return;
    clear();
    navigate(trialHref(String(result.proposal)));
  }

  return {
    steps,
    /** The steps to lay over the view: none, if they were made on another version. */
    current: outdated ? [] : steps,
    // The view of our own save can arrive before its confirmation does.
    conflict: outdated && !saving ? applyDraft(session, steps) : undefined,
    add(step: Step) {
      if (!outdated) keep(withStep(session, steps, step));
    },
    stepBack: () => keep(steps.slice(0, -1)),
    discard,
    discarded,
    bringBack,
    clear,
    reapply: () => keep(applyDraft(session, steps).applied),
    save,
    tryFirst,
    isSending,
  };
}

export type SessionDraft = ReturnType<typeof useSessionDraft>;
