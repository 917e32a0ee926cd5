import {
  Bot,
  FileText,
  GitPullRequest,
  Layers,
  Play,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { SearchResult } from '@/lib/contract/views/files';

interface ResultKind {
  label: string;
  icon: LucideIcon;
  /** The panel that shows a result, given its encoded id. Without one, its file opens in a dialog. */
  href?(id: string): string;
}

export const resultKinds: Record<SearchResult['kind'], ResultKind> = {
  agent: { label: 'Agent', icon: Bot, href: (id) => `/?agent=${id}` },
  manifest: { label: 'Manifest', icon: Layers, href: (id) => `/sessions?session=${id}` },
  workflow: { label: 'Workflow', icon: Workflow, href: (id) => `/ambient?workflow=${id}` },
  run: { label: 'Run', icon: Play, href: (id) => `/ambient?run=${id}` },
  proposal: { label: 'Proposal', icon: GitPullRequest, href: (id) => `/proposals?proposal=${id}` },
  note: { label: 'Note', icon: FileText },
};
