import { createElement } from 'react';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import { HolderLink } from './holder-link';
import { loadToast } from './toasts';

const TOAST_MS = 10_000;

/** Says how a write ended, and offers to undo it. */
export async function announceWrite(result: WriteResult) {
  const toast = await loadToast();
  if (!result.ok) {
    const { message, holder } = result;
    const action = holder && createElement(HolderLink, { holder, onClick: () => toast.dismiss() });
    return void toast.error(message, { duration: TOAST_MS, action });
  }
  const { change, summary, undoable } = result;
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
export async function sendWrite(request: WriteRequest): Promise<WriteResult> {
  const result = await write(request);
  void announceWrite(result);
  return result;
}
