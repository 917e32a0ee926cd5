import { CircleCheck, CircleDot, CirclePause, Hand, type LucideIcon } from 'lucide-react';
import type { Look } from '@/components/ui/tone';
import { contextOf } from '@/lib/base/usage';
import { language, locale, t } from '@/lib/client/words';
import type { Usage } from '@/lib/contract/usage';
import type { LiveSession, LiveStatus } from '@/lib/contract/views/live';

export const sessionLooks: Record<LiveStatus, Look & { icon: LucideIcon }> = {
  waiting: { label: t('live.waiting-for-you'), tone: 'warn', icon: Hand },
  working: { label: t('live.working'), tone: 'ok', icon: CircleDot },
  idle: { label: t('live.idle'), tone: 'neutral', icon: CirclePause },
  ended: { label: t('live.ended'), tone: 'neutral', icon: CircleCheck },
};

const compact = new Intl.NumberFormat(language, { notation: 'compact' });

export const formatTokens = (tokens: number) => compact.format(tokens);

export const totalOf = (usage: Usage) => contextOf(usage) + usage.output;

export const formatClock = (time: string | number) =>
  new Date(time).toLocaleTimeString(locale, {
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });

/** "work/harbor", as in the boot line. Its folder's name if it never booted, or if that is its title. */
export function placeOf({ type, project, folder, title }: LiveSession): string {
  const booted = [type, project].filter(Boolean).join('/');
  return booted && booted !== title ? booted : (folder?.split(/[\\/]/).at(-1) ?? '');
}

/** Paths in the session's own folder, without that folder. */
export const withinFolder = (text: string, folder: string | null) =>
  folder && folder.length > 1 ? text.replaceAll(`${folder}/`, '') : text;

/** Within a status the oldest comes first, so that sessions do not swap places as they work. */
export function inSteadyOrder(sessions: LiveSession[]): LiveSession[] {
  const rank = ({ status }: LiveSession) => Object.keys(sessionLooks).indexOf(status);
  return sessions.toSorted((a, b) => rank(a) - rank(b) || a.startedAt.localeCompare(b.startedAt));
}
