import { lazy, Suspense } from 'react';
import { loadCode } from '@/lib/client/when-reachable';
import { useReview } from './review-write';

const ReviewDialog = lazy(() => loadCode(() => import('./review-dialog')));

export function ReviewHost() {
  const review = useReview((state) => state.review);
  return <Suspense>{review && <ReviewDialog key={review.id} review={review} />}</Suspense>;
}
