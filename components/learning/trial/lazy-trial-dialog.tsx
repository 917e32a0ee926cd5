import { lazyDialog } from '@/components/ui/lazy';

export const LazyTrialDialog = lazyDialog(() => import('./trial-dialog'));
