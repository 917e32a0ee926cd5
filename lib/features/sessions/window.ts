import { seesSessions, type Viewpoint } from '@/lib/access/viewer';
import { derive } from '@/lib/brain/derive';
import type { WindowSource } from '@/lib/contract/views/sessions';
import { footprintSettingsOf } from './threshold';

const VOTING_SESSIONS = 50;

/**
 * The window that most of the brain's latest sessions had, and the smaller one in a tie. The latest
 * session's would make the meter jump whenever two models take turns.
 */
const reportedWindowOf = derive((brain) => {
  const { windows } = brain.live();
  if (windows.size === 0) return undefined;
  const votes = new Map<number, number>();
  for (const { main } of brain.live().find({ inBrain: true, limit: VOTING_SESSIONS })) {
    const window = windows.get(main.model ?? '');
    if (window) votes.set(window, (votes.get(window) ?? 0) + 1);
  }
  return [...votes].sort(([a, forA], [b, forB]) => forB - forA || a - b)[0]?.[0];
});

/** The context window that a footprint is a share of. What sessions report is as private as they are. */
export function windowFor({ brain, viewer }: Viewpoint): { tokens: number; source: WindowSource } {
  const { contextWindow, windowIsSet } = footprintSettingsOf(brain);
  if (windowIsSet) return { tokens: contextWindow, source: 'setting' };
  const reported = seesSessions(viewer) ? reportedWindowOf(brain) : undefined;
  return reported
    ? { tokens: reported, source: 'reported' }
    : { tokens: contextWindow, source: 'default' };
}
