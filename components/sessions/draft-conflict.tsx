import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { describeEdit } from './draft';
import type { SessionDraft } from './use-session-draft';

export function DraftConflict({ path, draft }: { path: string; draft: SessionDraft }) {
  if (!draft.conflict) return null;
  const { applied, skipped } = draft.conflict;
  return (
    <Notice tone="warn" title={`${path} changed while you were editing it`}>
      <p className="text-muted">The layers below show the new version. Your edits are kept:</p>
      <ul className="my-2 grid gap-1 font-mono text-xs">
        {draft.steps.map((step, index) => (
          <li key={index}>
            {describeEdit(step.edit)} {skipped.includes(step) && <Badge>no longer applies</Badge>}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2 pb-1">
        {applied.length > 0 && (
          <Button variant="primary" onClick={draft.reapply}>
            Reapply my edits
          </Button>
        )}
        <Button onClick={draft.discard}>Discard my edits</Button>
      </div>
    </Notice>
  );
}
