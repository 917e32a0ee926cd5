import { useEffect } from 'react';
import { fileDraftKey } from '@/components/write/use-file-draft';
import { useDraft, useMoveDraft } from '@/lib/client/drafts';
import { readQueryParam, setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import type { Draft } from './draft';
import { afterListing, newNameOf, type Renamed } from './renames';
import { sessionDraftKey } from './use-stored-draft';

export const useRenames = () => useDraft<Renamed[]>('session-renames');

/** Keeps the page and both drafts with a session as it is renamed, and as that is undone. */
export function useFollowRenames(): void {
  const [renames, setRenames] = useRenames();
  const sessions = useView('sessions', renames ? {} : null).data?.sessions;
  const moveDraft = useMoveDraft();
  useEffect(() => {
    if (!renames || !sessions) return;
    const ids = sessions.map(({ id }) => id);
    for (const renamed of renames) {
      const [from, to] = [renamed.current, newNameOf(renamed, ids)];
      if (!to) continue;
      moveDraft(fileDraftKey(from.path), fileDraftKey(to.path));
      // A rename changes no entry, so edits made on the version before it still hold.
      moveDraft<Draft>(sessionDraftKey(from.id), sessionDraftKey(to.id), (draft) =>
        draft.revision === from.revision ? { ...draft, revision: to.revision } : draft,
      );
      if (readQueryParam('session') === from.id) setQueryParams({ session: to.id });
    }
    const next = renames.map((renamed) => afterListing(renamed, ids));
    if (JSON.stringify(next) !== JSON.stringify(renames)) setRenames(next);
  }, [renames, sessions, moveDraft, setRenames]);
}
