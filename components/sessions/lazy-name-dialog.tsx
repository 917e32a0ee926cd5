import { lazyDialog } from '@/components/ui/lazy-dialog';

export const LazyNameDialog = lazyDialog(() => import('./name-dialog'));
