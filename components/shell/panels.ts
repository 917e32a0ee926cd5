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
import { t } from '@/lib/client/words';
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
  { id: 'today', href: '/today', label: t('shell.today'), icon: Sunrise },
  {
    id: 'live',
    href: '/live',
    label: t('shell.live-sessions'),
    icon: Radio,
    shownTo: ({ liveSessions }) => liveSessions === true,
  },
  { id: 'projects', href: '/projects', label: t('shell.projects'), icon: FolderKanban },
];

const brain: Panel[] = [
  { id: 'graph', href: '/', label: t('shell.agent-graph'), icon: Orbit },
  { id: 'sessions', href: '/sessions', label: t('shell.session-builder'), icon: Layers },
  { id: 'proposals', href: '/proposals', label: t('shell.proposals'), icon: GitPullRequest },
  { id: 'ambient', href: '/ambient', label: t('shell.ambient-board'), icon: Workflow },
  { id: 'state', href: '/state', label: t('shell.brain-state'), icon: Activity },
  { id: 'gates', href: '/gates', label: t('shell.feature-gates'), icon: ToggleRight },
];

/** The rail folds these, so a new panel goes here. */
const more: Panel[] = [
  { id: 'notes', href: '/notes', label: t('shell.notes'), icon: NotebookText },
  { id: 'health', href: '/health', label: t('shell.health'), icon: HeartPulse },
  { id: 'history', href: '/history', label: t('shell.history'), icon: History },
  { id: 'bact', href: '/bact', label: 'BACT', icon: Sprout },
  { id: 'distillation', href: '/distillation', label: t('shell.distillation'), icon: FlaskConical },
];

/** The rail, the phone's menu and the palette all list these, in this order. */
export function panelsFor(overview: Overview | undefined) {
  const shown = ({ shownTo }: Panel) => !shownTo || (!!overview && shownTo(overview));
  return { daily: daily.filter(shown), brain: brain.filter(shown), more: more.filter(shown) };
}
