import { lazyDialog } from '@/components/ui/lazy';

export const LazyNameDialog = lazyDialog(() => import('./name-dialog'));
