import { ArrowRight, CircleCheck, CircleDot, CircleX, type LucideIcon } from 'lucide-react';
import { claimLook } from '@/components/claims/claim-status';
import { blockedReason } from '@/components/claims/recorded';
import { inSteadyOrder, placeOf, sessionLooks, withinFolder } from '@/components/live/wording';
import { noticeLook, textBesideLabel } from '@/components/notifications/kinds';
import { dotted } from '@/components/ui/figures';
import type { Tone } from '@/components/ui/tone';
import { isLive, reasonLine, statusLooks } from '@/components/workflows/status';
import { claimHref, runHref, sessionHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { ClaimView, State } from '@/lib/contract/views/claims';
import type { Activity } from '@/lib/contract/views/graph';
import type { InboxItem } from '@/lib/contract/views/inbox';
import type { LiveSession } from '@/lib/contract/views/live';
import type { BrainNotification } from '@/lib/contract/views/notifications';
import type { Ambient } from '@/lib/contract/views/workflows';

export interface Row {
  id: string;
  icon: LucideIcon;
  tone: Tone;
  /** The word that goes with the colour. */
  label?: string;
  text: string;
  detail?: string;
  at: string | null;
  /** The page that shows it. Today links to it; the wall has no navigation. */
  link?: string;
  progress?: { done: number; total: number };
  /** How many things the row stands for, if more than one. */
  count?: number;
}

type ClaimEvent = State['recent'][number];

const needsHuman = ({ awaits }: BrainNotification) => awaits;
const isFailure = ({ kind }: BrainNotification) => kind === 'health';
const claimName = ({ story, scope, id }: ClaimView | ClaimEvent) =>
  story ?? (scope.join(', ') || id);

function notificationRow(notification: BrainNotification): Row {
  const { id, at, ids, link } = notification;
  const text = textBesideLabel(notification);
  return { ...noticeLook(notification), id, text, at, link, count: ids.length };
}

function claimRow(claim: ClaimView): Row {
  const { id, agent, kind, project, locked, overlaps, openedAt } = claim;
  return {
    ...claimLook(claim),
    id,
    icon: CircleDot,
    text: claimName(claim),
    detail: dotted(
      agent,
      kind,
      project,
      locked && t('wall.cortex-core'),
      overlaps.length > 0 && t('wall.overlaps-more', { count: overlaps.length }),
    ),
    at: openedAt,
    link: claimHref(id),
  };
}

function sessionRow(session: LiveSession): Row {
  const { id, title, status, example, lastAction, folder, lastAt } = session;
  const action =
    lastAction &&
    [lastAction.tool, withinFolder(lastAction.target, folder)].filter(Boolean).join(': ');
  const blocked = blockedReason(session.recorded);
  return {
    ...sessionLooks[status],
    ...(blocked && { label: t('wall.blocked'), tone: 'danger' }),

    id: `session:${id}`,
    text: title,
    detail: dotted(example && t('wall.example'), blocked ?? action, placeOf(session)),
    at: lastAt,
    link: sessionHref(id),
  };
}

export const sessionRows = (sessions: LiveSession[]) => inSteadyOrder(sessions).map(sessionRow);

export const healthRows = (notifications: BrainNotification[]) =>
  notifications.filter(isFailure).map(notificationRow);

export const claimRows = (claims: ClaimView[]) =>
  claims.filter(({ active }) => active).map(claimRow);

export function runRows({ runs, workflows }: Ambient): Row[] {
  // A long run may have left the page of the newest runs, but is still its workflow's latest.
  const all = [...runs, ...workflows.flatMap(({ latest }) => latest ?? [])];
  const live = new Map(all.filter(({ status }) => isLive(status)).map((run) => [run.id, run]));
  return [...live.values()].map((run) => {
    const { id, title, status, startedAt, done, failed, total } = run;
    return {
      ...statusLooks[status],
      id,
      text: title,
      detail: dotted(failed > 0 && t('wall.failed', { failed }), reasonLine(run)),
      at: startedAt,
      link: runHref(id),
      progress: { done: done - failed, total },
    };
  });
}

function claimEventRow(claim: ClaimEvent): Row {
  const { id, status, ended, at } = claim;
  const [verb, icon, tone] = !ended
    ? (['opened', CircleDot, 'neutral'] as const)
    : status === 'failed'
      ? (['failed', CircleX, 'danger'] as const)
      : (['ended', CircleCheck, 'neutral'] as const);
  return {
    id: `claim:${id}`,
    icon,
    tone,
    text: t('wall.claim-event', { verb, claim: claimName(claim) }),
    at,
  };
}

export function eventRows(
  notifications: BrainNotification[],
  claims: ClaimEvent[],
  signals: Activity['signals'],
): Row[] {
  const rows: Row[] = [
    ...notifications.filter((each) => !needsHuman(each) && !isFailure(each)).map(notificationRow),
    ...signals.map(({ id, from, to, signal, at }): Row => {
      const text = t('wall.from-to', { signal, from, to });
      return { id: `signal:${id}`, icon: ArrowRight, tone: 'info', text, at };
    }),
    ...claims.map(claimEventRow),
  ];
  const time = ({ at }: Row) => Date.parse(at ?? '');
  return rows.filter(({ at }) => at).sort((a, b) => time(b) - time(a));
}

export function inboxRow({ id, kind, asks, title, detail, project, at, link }: InboxItem): Row {
  const text = textBesideLabel({ kind, text: title });
  return { ...noticeLook({ kind, asks }), id, text, detail: dotted(detail, project), at, link };
}
