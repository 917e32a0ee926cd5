import { useDraft } from '@/lib/client/drafts';
import type { Draft } from './draft';

export const useStoredDraft = (session: string) => useDraft<Draft>(`session:${session}`);
