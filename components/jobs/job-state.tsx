import {
  Ban,
  Check,
  CircleDot,
  CircleX,
  Eye,
  GitMerge,
  Hand,
  Hourglass,
  Undo2,
} from 'lucide-react';
import { LookBadge } from '@/components/ui/badge';
import { hasSettings } from '@/components/ui/in-settings';
import type { Look } from '@/components/ui/tone';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { JobState } from '@/lib/contract/views/jobs';

const looks: Record<JobState, Look> = {
  working: { label: t('give.state-working'), tone: 'info', icon: CircleDot },
  waiting: { label: t('give.state-waiting'), tone: 'warn', icon: Hand },
  review: { label: t('give.state-review'), tone: 'warn', icon: Eye },
  approved: { label: t('give.state-approved'), tone: 'accent', icon: GitMerge },
  landed: { label: t('give.state-landed'), tone: 'ok', icon: GitMerge },
  done: { label: t('give.state-done'), tone: 'ok', icon: Check },
  failed: { label: t('give.state-failed'), tone: 'danger', icon: CircleX },
  reverted: { label: t('give.state-reverted'), tone: 'neutral', icon: Undo2 },
  cancelled: { label: t('give.state-cancelled'), tone: 'neutral', icon: Ban },
};

const AWAITS_HOST: Look = { label: t('give.state-awaits-host'), tone: 'neutral', icon: Hourglass };
const HOSTS_TURN: JobState[] = ['waiting', 'review', 'approved'];

/** Someone who cannot act on a job is not told that it waits for them. */
export function JobStateBadge({ state }: { state: JobState }) {
  const overview = useView('overview').data;
  const awaitsHost = overview && !hasSettings(overview) && HOSTS_TURN.includes(state);
  return <LookBadge look={awaitsHost ? AWAITS_HOST : looks[state]} />;
}
