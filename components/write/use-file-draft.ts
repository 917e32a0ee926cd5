import { useRecoverableDraft } from '@/lib/client/drafts';

export interface FileDraft {
  text: string;
  /** The text that the draft started from. */
  base: string;
}

export const fileDraftKey = (path: string) => `file:${path}`;

export const useFileDraft = (path: string) => useRecoverableDraft<FileDraft>(fileDraftKey(path));
