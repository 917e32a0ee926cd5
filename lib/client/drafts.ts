import { useCallback } from 'react';
import { create } from 'zustand';
import { useView } from './use-view';

const STORAGE_KEY = 'cosmos.drafts';

type Drafts = Record<string, unknown>;

/** Kept per tab: two tabs must not overwrite each other's work, nor a later user find it. */
function stored(): Drafts {
  try {
    return { ...(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}') as Drafts) };
  } catch {
    return {};
  }
}

const useDrafts = create<Drafts>(stored);

function keep(id: string, value: unknown) {
  const drafts = { ...useDrafts.getState(), [id]: value };
  if (value === undefined) delete drafts[id];
  useDrafts.setState(drafts, true);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(drafts));
  } catch {
    // With storage full or blocked, drafts last until the page is closed.
  }
}

type Update<Draft> = Draft | undefined | ((current: Draft | undefined) => Draft | undefined);

/**
 * The viewer's unsaved work, as JSON. It outlives updates, reconnections, panels and reloads.
 * Setting `undefined` discards it.
 */
export function useDraft<Draft>(key: string) {
  const { data: viewer } = useView('overview');
  const id = viewer && JSON.stringify([viewer.name, viewer.principal, viewer.view, key]);
  const draft = useDrafts((drafts) => (id ? (drafts[id] as Draft | undefined) : undefined));
  const setDraft = useCallback(
    (update: Update<Draft>) => {
      if (!id) return;
      const current = useDrafts.getState()[id] as Draft | undefined;
      keep(id, update instanceof Function ? update(current) : update);
    },
    [id],
  );
  return [draft, setDraft] as const;
}
