import { useCallback } from 'react';
import { create } from 'zustand';
import { useView } from './use-view';

const STORAGE_KEY = 'cosmos.drafts';

type Drafts = Record<string, unknown>;

/** CopyValue per tab: two tabs must not overwrite each other's work, nor a later user find it. */
function stored(): Drafts {
  try {
    return { ...(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}') as Drafts) };
  } catch {
    return {};
  }
}

const useDrafts = create<Drafts>(stored);

const warnBeforeLeaving = (event: Event) => event.preventDefault();

function keep(changes: Drafts) {
  const entries = Object.entries({ ...useDrafts.getState(), ...changes });
  const drafts = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  useDrafts.setState(drafts, true);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(drafts));
    window.removeEventListener('beforeunload', warnBeforeLeaving);
  } catch {
    // With storage full or blocked, a reload would lose the drafts.
    if (Object.keys(drafts).length > 0) window.addEventListener('beforeunload', warnBeforeLeaving);
    else window.removeEventListener('beforeunload', warnBeforeLeaving);
  }
}

/** Names this viewer's drafts in the store. Undefined until the viewer is known. */
function useDraftIds() {
  const { data: viewer } = useView('overview');
  return (
    viewer && ((key: string) => JSON.stringify([viewer.name, viewer.principal, viewer.view, key]))
  );
}

type Update<Draft> = Draft | undefined | ((current: Draft | undefined) => Draft | undefined);

/**
 * The viewer's unsaved work, as JSON. It outlives updates, reconnections, panels and reloads.
 * Setting `undefined` removes it.
 */
export function useDraft<Draft>(key: string) {
  const id = useDraftIds()?.(key);
  const draft = useDrafts((drafts) => (id ? (drafts[id] as Draft | undefined) : undefined));
  const setDraft = useCallback(
    (update: Update<Draft>) => {
      if (!id) return;
      const current = useDrafts.getState()[id] as Draft | undefined;
      keep({ [id]: update instanceof Function ? update(current) : update });
    },
    [id],
  );
  return [draft, setDraft] as const;
}

/** The keys under which the viewer has unsaved work. */
export function useDraftKeys(): string[] {
  const idOf = useDraftIds();
  return Object.keys(useDrafts()).flatMap((id) => {
    const key = String((JSON.parse(id) as unknown[]).at(-1));
    return idOf?.(key) === id ? [key] : [];
  });
}

const discardedKey = (key: string) => `discarded:${key}`;

/** A draft that can be brought back after it is discarded. */
export function useRecoverableDraft<Draft>(key: string) {
  const [draft, setDraft] = useDraft<Draft>(key);
  const [discarded, setDiscarded] = useDraft<Draft>(discardedKey(key));
  function replace(next: Draft | undefined) {
    setDiscarded(draft);
    setDraft(next);
  }
  return {
    draft,
    setDraft,
    discarded,
    /** Goes on from another draft, and keeps this one as the discarded one. */
    replace,
    discard: () => replace(undefined),
    /** Swaps the two, so that work begun since is not lost either. */
    bringBack: () => replace(discarded),
    /** For when the work is saved. */
    clear() {
      setDraft(undefined);
      setDiscarded(undefined);
    },
  };
}

/** Makes a draft, and its discarded one, follow the thing that they edit to a new name. */
export function useMoveDraft() {
  const idOf = useDraftIds();
  return <Draft>(from: string, to: string, adapt = (draft: Draft) => draft) => {
    if (!idOf || from === to) return;
    for (const keyOf of [(key: string) => key, discardedKey]) {
      const [source, target] = [idOf(keyOf(from)), idOf(keyOf(to))];
      const draft = useDrafts.getState()[source] as Draft | undefined;
      if (draft !== undefined) keep({ [source]: undefined, [target]: adapt(draft) });
    }
  };
}
