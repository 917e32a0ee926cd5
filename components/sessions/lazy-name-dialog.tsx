import dynamic from 'next/dynamic';
import { loadCode } from '@/lib/client/when-reachable';

export const LazyNameDialog = dynamic(() => loadCode(() => import('./name-dialog')), {
  ssr: false,
});
