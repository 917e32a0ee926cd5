import { Equal, Hourglass, Ruler, TrendingDown, TrendingUp } from 'lucide-react';
import { t } from '@/lib/client/words';

export const outcomeLooks = [
  { outcome: 'improved', label: t('learning.did-better'), tone: 'ok', icon: TrendingUp },
  { outcome: 'unchanged', label: t('learning.no-better'), tone: 'warn', icon: Equal },
  { outcome: 'worse', label: t('learning.did-worse'), tone: 'danger', icon: TrendingDown },
  { outcome: 'awaited', label: t('learning.awaiting-a-run'), tone: 'neutral', icon: Hourglass },
] as const;

/** A change to a manifest is measured by sessions, which give figures and no verdict. */
export const measuredLooks = {
  measured: { label: t('learning.measured'), tone: 'info', icon: Ruler },
  awaited: { label: t('learning.awaiting-a-session'), tone: 'neutral', icon: Hourglass },
} as const;
