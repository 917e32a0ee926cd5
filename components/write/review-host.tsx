import { usePathname } from 'next/navigation';
import { useEffect } from 'react';
import { lazyPart } from '@/components/ui/lazy';
import { closeReview, useReview } from './review-write';

const ReviewDialog = lazyPart(() => import('./review-dialog'));

export function ReviewHost() {
  const review = useReview((state) => state.review);
  const pathname = usePathname();
  // On leaving a panel, and so before the next one can open a review of its own.
  useEffect(() => closeReview, [pathname]);
  return review && <ReviewDialog key={review.id} review={review} />;
}
