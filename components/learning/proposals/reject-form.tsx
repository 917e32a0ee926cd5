import type { FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

interface Props {
  reason: string;
  disabled: boolean;
  /** Undefined closes the form. */
  onChange(reason: string | undefined): void;
  onReject(): void;
}

export function RejectForm({ reason, disabled, onChange, onReject }: Props) {
  function submit(event: FormEvent) {
    event.preventDefault();
    onReject();
  }
  return (
    <form
      onSubmit={submit}
      onKeyDown={(event) => event.key === 'Escape' && onChange(undefined)}
      className="flex flex-wrap items-end gap-2"
    >
      <Field label="Reason" className="min-w-0 grow basis-64">
        <Input
          autoFocus
          required
          maxLength={5000}
          placeholder="Why not? It is kept with the decision."
          value={reason}
          onChange={(event) => onChange(event.target.value)}
        />
      </Field>
      <Button type="submit" variant="danger" disabled={disabled || !reason.trim()}>
        Reject
      </Button>
      <Button onClick={() => onChange(undefined)}>Cancel</Button>
    </form>
  );
}
