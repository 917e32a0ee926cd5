import { createElement } from 'react';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import { HolderLink } from './holder-link';
import { loadToast } from './toasts';

const TOAST_MS = 10_000;

export type Reword = (summary: string) => string;

/** Says how a write ended, and offers to undo it. */
export async function announceWrite(result: WriteResult, reword?: Reword) {
  const toast = await loadToast();
  if (!result.ok) {
    const { message, holder } = result;
    const action = holder && createElement(HolderLink, { holder, onClick: () => toast.dismiss() });
    return void toast.error(message, { duration: TOAST_MS, action });
  }
  const { change, undoable } = result;
  const summary = reword?.(result.summary) ?? result.summary;
  if (!change || !undoable) return void toast.success(summary);
  toast.success(summary, {
    duration: TOAST_MS,
    action: {
      label: t('write.undo'),
      onClick: () => void sendWrite({ action: { type: 'history.undo', change } }),
    },
  });
}

/** Writes with no review, for a small change whose effect is plain. */
export async function sendWrite(request: WriteRequest, reword?: Reword): Promise<WriteResult> {
  const result = await write(request);
  void announceWrite(result, reword);
  return result;
}
