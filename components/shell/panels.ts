import {
  Activity,
  FlaskConical,
  GitPullRequest,
  HeartPulse,
  History,
  Layers,
  Orbit,
  Radio,
  Sprout,
  ToggleRight,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { Overview } from '@/lib/contract/views/overview';

export interface Panel {
  /** Also its key in `overview.counts`. */
  id: string;
  href: string;
  label: string;
  icon: LucideIcon;
  /** For a panel that not every viewer gets. */
  shownTo?(overview: Overview): boolean;
}

/** The rail, the phone navigation and the palette all list these, in this order. */
const panelGroups: { name: string; panels: Panel[] }[] = [
  {
    name: 'Configure',
    panels: [
      { id: 'graph', href: '/', label: 'Agent Graph', icon: Orbit },
      { id: 'sessions', href: '/sessions', label: 'Session Builder', icon: Layers },
      { id: 'gates', href: '/gates', label: 'Feature Gates', icon: ToggleRight },
    ],
  },
  {
    name: 'Operate',
    panels: [
      {
        id: 'live',
        href: '/live',
        label: 'Live Sessions',
        icon: Radio,
        shownTo: ({ liveSessions }) => liveSessions === true,
      },
      { id: 'ambient', href: '/ambient', label: 'Ambient Board', icon: Workflow },
      { id: 'proposals', href: '/proposals', label: 'Proposals', icon: GitPullRequest },
      { id: 'state', href: '/state', label: 'Brain State', icon: Activity },
    ],
  },
  {
    name: 'Learn',
    panels: [
      { id: 'bact', href: '/bact', label: 'BACT', icon: Sprout },
      { id: 'distillation', href: '/distillation', label: 'Distillation', icon: FlaskConical },
    ],
  },
  {
    name: 'Check',
    panels: [
      { id: 'health', href: '/health', label: 'Health', icon: HeartPulse },
      { id: 'history', href: '/history', label: 'History', icon: History },
    ],
  },
];

export function panelGroupsFor(overview: Overview | undefined): typeof panelGroups {
  const shown = ({ shownTo }: Panel) => !shownTo || (!!overview && shownTo(overview));
  return panelGroups.map(({ name, panels }) => ({ name, panels: panels.filter(shown) }));
}
