import { useState } from 'react';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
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
      title: t('sessions.delete-id', { id }),
      confirmLabel: t('sessions.delete'),
      request: { action: { type: 'session.delete', session: id, revision } },
    });
    if (result?.ok) setQueryParams({ session: null, tab: null });
  }

  return (
    <>
      <ActionMenu
        label={t('sessions.actions-for', { id })}
        items={[
          { label: t('sessions.duplicate'), disabled, onSelect: () => setVerb('duplicate') },
          ...(deletable
            ? [
                { label: t('sessions.rename'), disabled, onSelect: () => setVerb('rename') },
                { label: t('sessions.delete'), disabled, onSelect: remove },
              ]
            : []),
        ]}
      />
      {verb && <LazyNameDialog verb={verb} source={session} onClose={() => setVerb(undefined)} />}
    </>
  );
}
