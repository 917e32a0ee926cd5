import { Equal, Hourglass, TrendingDown, TrendingUp } from 'lucide-react';

export const outcomeLooks = [
  { outcome: 'improved', label: 'Did better', tone: 'ok', icon: TrendingUp },
  { outcome: 'unchanged', label: 'No better', tone: 'warn', icon: Equal },
  { outcome: 'worse', label: 'Did worse', tone: 'danger', icon: TrendingDown },
  { outcome: 'awaited', label: 'Awaiting a run', tone: 'neutral', icon: Hourglass },
] as const;
