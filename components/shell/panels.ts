import { Activity, History, Layers, Orbit, ToggleRight, type LucideIcon } from 'lucide-react';

export interface Panel {
  /** Also its key in `overview.counts`. */
  id: string;
  href: string;
  label: string;
  icon: LucideIcon;
}

/** The rail, the phone navigation and the palette all list these, in this order. */
export const panels: Panel[] = [
  { id: 'graph', href: '/', label: 'Agent Graph', icon: Orbit },
  { id: 'sessions', href: '/sessions', label: 'Session Builder', icon: Layers },
  { id: 'state', href: '/state', label: 'Brain State', icon: Activity },
  { id: 'gates', href: '/gates', label: 'Feature Gates', icon: ToggleRight },
  { id: 'history', href: '/history', label: 'History', icon: History },
];
