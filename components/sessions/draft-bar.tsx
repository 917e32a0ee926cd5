import { Undo2 } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { countOf } from '@/components/ui/figures';
import { describeEdit } from './draft';
import type { SessionDraft } from './use-session-draft';

export function DraftBar({ draft, editable }: { draft: SessionDraft; editable: boolean }) {
  const last = draft.steps.at(-1);
  if (!last || draft.conflict) return null;
  return (
    <section
      aria-label="Unsaved edits"
      className="sticky bottom-3 z-20 flex flex-wrap items-center justify-end gap-2 rounded-lg border border-accent/40 bg-surface px-4 py-2 shadow-xl"
    >
      <p className="min-w-40 flex-1 truncate text-[0.8125rem]">
        <span className="mr-3 font-medium">{countOf(draft.steps.length, 'unsaved edit')}</span>
        <span className="text-muted">{describeEdit(last.edit)}</span>
      </p>
      <div className="flex gap-2">
        <Button variant="ghost" icon={Undo2} onClick={draft.stepBack}>
          Step back
        </Button>
        <Button onClick={draft.discard}>Discard</Button>
        <Button variant="primary" disabled={!editable} onClick={draft.save}>
          Review and save
        </Button>
      </div>
    </section>
  );
}
