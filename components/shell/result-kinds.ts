import {
  Bot,
  FileText,
  GitPullRequest,
  Layers,
  Play,
  Radio,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import {
  agentHref,
  manifestHref,
  proposalHref,
  runHref,
  sessionHref,
  workflowHref,
} from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { SearchResult } from '@/lib/contract/views/search';

interface ResultKind {
  label: string;
  icon: LucideIcon;
  /** The panel that shows a result, given its id. Without one, its file opens in a dialog. */
  href?(id: string): string;
}

export const resultKinds: Record<SearchResult['kind'], ResultKind> = {
  agent: { label: t('shell.agent'), icon: Bot, href: agentHref },
  manifest: { label: t('shell.manifest'), icon: Layers, href: manifestHref },
  workflow: { label: t('shell.workflow'), icon: Workflow, href: workflowHref },
  run: { label: t('shell.run'), icon: Play, href: runHref },
  proposal: { label: t('shell.proposal'), icon: GitPullRequest, href: proposalHref },
  session: { label: t('shell.session'), icon: Radio, href: sessionHref },
  note: { label: t('shell.note'), icon: FileText },
};
