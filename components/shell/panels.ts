import {
  Activity,
  FlaskConical,
  FolderKanban,
  GitPullRequest,
  HeartPulse,
  History,
  Layers,
  NotebookText,
  Orbit,
  Radio,
  Sprout,
  Sunrise,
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

const daily: Panel[] = [
  { id: 'today', href: '/today', label: 'Today', icon: Sunrise },
  {
    id: 'live',
    href: '/live',
    label: 'Live Sessions',
    icon: Radio,
    shownTo: ({ liveSessions }) => liveSessions === true,
  },
  { id: 'projects', href: '/projects', label: 'Projects', icon: FolderKanban },
];

const brain: Panel[] = [
  { id: 'graph', href: '/', label: 'Agent Graph', icon: Orbit },
  { id: 'sessions', href: '/sessions', label: 'Session Builder', icon: Layers },
  { id: 'proposals', href: '/proposals', label: 'Proposals', icon: GitPullRequest },
  { id: 'ambient', href: '/ambient', label: 'Ambient Board', icon: Workflow },
  { id: 'state', href: '/state', label: 'Brain State', icon: Activity },
  { id: 'gates', href: '/gates', label: 'Feature Gates', icon: ToggleRight },
];

/** The rail folds these, so a new panel goes here. */
const more: Panel[] = [
  { id: 'notes', href: '/notes', label: 'Notes', icon: NotebookText },
  { id: 'health', href: '/health', label: 'Health', icon: HeartPulse },
  { id: 'history', href: '/history', label: 'History', icon: History },
  { id: 'bact', href: '/bact', label: 'BACT', icon: Sprout },
  { id: 'distillation', href: '/distillation', label: 'Distillation', icon: FlaskConical },
];

/** The rail, the phone's menu and the palette all list these, in this order. */
export function panelsFor(overview: Overview | undefined) {
  const shown = ({ shownTo }: Panel) => !shownTo || (!!overview && shownTo(overview));
  return { daily: daily.filter(shown), brain: brain.filter(shown), more: more.filter(shown) };
}
