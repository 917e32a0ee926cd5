import { Equal, Hourglass, Ruler, TrendingDown, TrendingUp } from 'lucide-react';

export const outcomeLooks = [
  { outcome: 'improved', label: 'Did better', tone: 'ok', icon: TrendingUp },
  { outcome: 'unchanged', label: 'No better', tone: 'warn', icon: Equal },
  { outcome: 'worse', label: 'Did worse', tone: 'danger', icon: TrendingDown },
  { outcome: 'awaited', label: 'Awaiting a run', tone: 'neutral', icon: Hourglass },
] as const;

/** A change to a manifest is measured by sessions, which give figures and no verdict. */
export const measuredLooks = {
  measured: { label: 'Measured', tone: 'info', icon: Ruler },
  awaited: { label: 'Awaiting a session', tone: 'neutral', icon: Hourglass },
} as const;
