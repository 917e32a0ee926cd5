import { create } from 'zustand';
import { useViewStore } from '@/lib/client/stores';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import type { Reword } from './send-write';

export interface ReviewOptions {
  title: string;
  request: WriteRequest;
  confirmLabel?: string;
  /** For the button that writes nothing, where "Cancel" could be taken for the action. */
  dismissLabel?: string;
  /** Said in place of the summary, for a write that has no diff and cannot be taken back. */
  warning?: string;
  reword?: Reword;
}

export interface Review extends ReviewOptions {
  id: number;
  finish(result?: WriteResult): void;
}

export const useReview = create<{ review?: Review }>(() => ({}));

let reviews = 0;

/** As if it had been cancelled. */
export const closeReview = () => useReview.getState().review?.finish();

/**
 * Shows a write's diffs and effects, and makes it once confirmed. Resolves when the dialog closes:
 * with the success, with the refusal that it showed, or with undefined if it was cancelled.
 */
export function reviewWrite(options: ReviewOptions): Promise<WriteResult | undefined> {
  closeReview();
  return new Promise((resolve) => {
    const id = ++reviews;
    function finish(result?: WriteResult) {
      if (useReview.getState().review?.id === id) useReview.setState({ review: undefined });
      resolve(result);
    }
    useReview.setState({ review: { ...options, id, finish } });
  });
}

// One viewer's diff must not stay on screen for the next.
useViewStore.subscribe((state, previous) => {
  if (state.epoch !== previous.epoch) closeReview();
});
