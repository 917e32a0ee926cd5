import { useRecoverableDraft } from '@/lib/client/drafts';
import type { Draft } from './draft';

export const sessionDraftKey = (session: string) => `session:${session}`;

export const useStoredDraft = (session: string) =>
  useRecoverableDraft<Draft>(sessionDraftKey(session));
