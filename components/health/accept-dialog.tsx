import { useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { useAction } from '@/components/write/use-action';

interface Props {
  code: string;
  id?: string;
  about: string;
  onClose(): void;
}

export default function AcceptDialog({ code, id, about, onClose }: Props) {
  const form = useId();
  const [reason, setReason] = useState('');
  const { send, disabled } = useAction();
  const blocked = disabled || !reason.trim();

  async function accept() {
    if (!blocked && (await send({ type: 'health.accept', code, id, reason })).ok) onClose();
  }

  return (
    <Dialog
      size="sm"
      title={id ? 'Accept this finding' : 'Accept the whole group'}
      description={about}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={form} disabled={blocked}>
            Accept
          </Button>
        </>
      }
    >
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          void accept();
        }}
      >
        <Field
          label="Reason"
          hint={
            id
              ? 'It leaves the wall, the bell, the rail and the briefing, and returns if it gets worse.'
              : 'They leave the wall, the bell, the rail and the briefing. One that is new, or gets worse, still shows.'
          }
        >
          <Input
            autoFocus
            maxLength={500}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
            placeholder="It comes with the kernel"
          />
        </Field>
      </form>
    </Dialog>
  );
}
