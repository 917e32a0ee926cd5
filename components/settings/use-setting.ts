import { useState } from 'react';
import { bindFields } from '@/components/ui/bind-fields';
import { useAction } from '@/components/write/use-action';
import type { ActionOf } from '@/lib/contract/write';

export type Choice = Omit<ActionOf<'settings.set'>, 'type'>;

/** A form's fields. Each shows what is in force until it is edited, and again once it is saved. */
export function useSetting<Fields extends object>(inForce: Fields) {
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const { send, disabled } = useAction();
  const fields = { ...inForce, ...edits };
  const edit = (more: Partial<Fields>) => setEdits({ ...edits, ...more });
  return {
    fields,
    disabled,
    changed: JSON.stringify(fields) !== JSON.stringify(inForce),
    edit,
    bind: bindFields(fields, edit),
    async save(choice: Choice) {
      if ((await send({ type: 'settings.set', ...choice })).ok) setEdits({});
    },
  };
}
