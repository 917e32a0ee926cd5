import { create } from 'zustand';
import { loadCode } from '@/lib/client/when-reachable';

/** The toaster is mounted at the first toast, so that a page that only reads never loads it. */
export const useToasterWanted = create(() => false);

let markMounted = () => {};
const mounted = new Promise<void>((resolve) => (markMounted = resolve));

export function toasterMounted(): void {
  markMounted();
}

/** Resolves once a toast would be shown: one raised before the toaster is there is lost. */
export async function loadToast() {
  useToasterWanted.setState(true, true);
  const [{ toast }] = await Promise.all([loadCode(() => import('sonner')), mounted]);
  return toast;
}
