import { useState } from 'react';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { useCanWrite } from '@/lib/client/write';
import { ActionMenu } from './action-menu';
import { LazyNameDialog } from './lazy-name-dialog';
import type { Naming } from './name-dialog';

type Manifest = NonNullable<Naming['source']> & { deletable: boolean };

export function ManifestMenu({ session }: { session: Manifest }) {
  const { id, revision, deletable } = session;
  const disabled = !useCanWrite();
  const [verb, setVerb] = useState<Naming['verb']>();

  async function remove() {
    const result = await reviewWrite({
      title: `Delete ${id}`,
      confirmLabel: 'Delete',
      request: { action: { type: 'session.delete', session: id, revision } },
    });
    if (result?.ok) setQueryParams({ session: null, tab: null });
  }

  return (
    <>
      <ActionMenu
        label={`Actions for ${id}`}
        items={[
          { label: 'Duplicate', disabled, onSelect: () => setVerb('Duplicate') },
          { label: 'Rename', disabled, onSelect: () => setVerb('Rename') },
          ...(deletable ? [{ label: 'Delete', disabled, onSelect: remove }] : []),
        ]}
      />
      {verb && <LazyNameDialog verb={verb} source={session} onClose={() => setVerb(undefined)} />}
    </>
  );
}
