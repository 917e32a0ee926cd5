import { reviewWrite } from '@/components/write/review-write';

export function reviewRelease(id: string) {
  return reviewWrite({
    title: `Release the claim ${id}`,
    request: { action: { type: 'claim.release', id } },
    confirmLabel: 'Release',
    warning:
      'If its session is still running, nothing protects its files any more. This cannot be undone.',
  });
}
