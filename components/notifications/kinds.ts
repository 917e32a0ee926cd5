import {
  CircleCheck,
  CircleX,
  GitPullRequest,
  Hand,
  HeartPulse,
  Hourglass,
  Repeat,
  Sunrise,
  type LucideIcon,
} from 'lucide-react';
import type { Tone } from '@/components/ui/tone';
import type { BrainNotification } from '@/lib/contract/views/proactive';

type Look = { label: string; tone: Tone; icon: LucideIcon };

export const kindLooks: Record<BrainNotification['kind'], Look> = {
  question: { label: 'Question', tone: 'warn', icon: Hand },
  run_failed: { label: 'Run failed', tone: 'danger', icon: CircleX },
  run_finished: { label: 'Run finished', tone: 'ok', icon: CircleCheck },
  proposal: { label: 'Proposal', tone: 'accent', icon: GitPullRequest },
  proposal_expiring: { label: 'Expiring', tone: 'warn', icon: Hourglass },
  pattern: { label: 'Pattern', tone: 'info', icon: Repeat },
  health: { label: 'Health', tone: 'danger', icon: HeartPulse },
  briefing: { label: 'Briefing', tone: 'info', icon: Sunrise },
};
