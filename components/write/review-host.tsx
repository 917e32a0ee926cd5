import { usePathname } from 'next/navigation';
import { lazy, Suspense, useEffect } from 'react';
import { loadCode } from '@/lib/client/when-reachable';
import { closeReview, useReview } from './review-write';

const ReviewDialog = lazy(() => loadCode(() => import('./review-dialog')));

export function ReviewHost() {
  const review = useReview((state) => state.review);
  const pathname = usePathname();
  // On leaving a panel, and so before the next one can open a review of its own.
  useEffect(() => closeReview, [pathname]);
  return <Suspense>{review && <ReviewDialog key={review.id} review={review} />}</Suspense>;
}
