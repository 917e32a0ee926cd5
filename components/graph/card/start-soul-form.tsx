import type { FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { useDraft } from '@/lib/client/drafts';
import { useCanWrite } from '@/lib/client/write';

export function StartSoulForm({ agent }: { agent: string }) {
  const canWrite = useCanWrite();
  const [core = '', setCore] = useDraft<string>(`soul:${agent}`);

  async function start(event: FormEvent) {
    event.preventDefault();
    const result = await reviewWrite({
      title: `Start a soul for ${agent}`,
      confirmLabel: 'Start the soul',
      request: { action: { type: 'soul.start', agent, core } },
    });
    if (result?.ok) setCore(undefined);
  }

  return (
    <form aria-label="Start a soul" onSubmit={start} className="grid gap-3">
      <p className="text-muted">
        {agent} has no soul yet. An agent with a soul has values that you set, and reflects on them
        after each task. What it proposes goes into its journal once you approve.
      </p>
      <Field
        label="Immutable core"
        hint="A few truths that it never gives up. Forks never see them."
      >
        <Textarea
          rows={6}
          maxLength={5000}
          placeholder="I say so when I do not know."
          value={core}
          onChange={(event) => setCore(event.target.value || undefined)}
        />
      </Field>
      <Button
        type="submit"
        variant="primary"
        className="justify-self-end"
        disabled={!canWrite || !core.trim()}
      >
        Review
      </Button>
    </form>
  );
}
