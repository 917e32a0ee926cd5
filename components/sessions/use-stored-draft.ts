import { useDraftKeys, useRecoverableDraft } from '@/lib/client/drafts';
import type { Draft } from './draft';

export const sessionDraftKey = (session: string) => `session:${session}`;

export const useStoredDraft = (session: string) =>
  useRecoverableDraft<Draft>(sessionDraftKey(session));

const LAYERS_DRAFT = /^session:(?<id>.+)$/;
const TEXT_DRAFT = /^file:(?<path>(?:.+\/)?contexts\/session-(?<id>.+?)(?:\.complement)?\.ya?ml)$/i;

/** Each unsaved draft of a session, whether or not it still exists. One of its text has a path. */
export function useSessionDrafts(): { id: string; path?: string }[] {
  return useDraftKeys().flatMap((key) => {
    const { id, path } = (LAYERS_DRAFT.exec(key) ?? TEXT_DRAFT.exec(key))?.groups ?? {};
    return id ? [{ id, path }] : [];
  });
}
