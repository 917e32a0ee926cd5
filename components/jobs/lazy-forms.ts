import { lazyDialog } from '@/components/ui/lazy-dialog';

export const GiveTask = lazyDialog(() => import('./give-task'));
export const GiveTodos = lazyDialog(() => import('./give-todos'));
export const RulesDialog = lazyDialog(() => import('./rules-dialog'));
