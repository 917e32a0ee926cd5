import type { Body } from '../layout/orbital-layout';
import { markColor } from '../live/session-marks';
import { isAgent } from '../vocabulary';
import type { Emphasis } from './appearance';
import type { Caption } from './label-pool';

const MOST_MARKS = 3;

export const isInPlay = (id: string, { working, loaded }: Emphasis) =>
  working.has(id) || loaded.has(id);

/** The core's box says nothing without its name, so it always has it. */
export const isLabelled = ({ node }: Body, emphasis: Emphasis) =>
  emphasis.labelled === 'all' || node.zone === 'core' || isInPlay(node.id, emphasis);

/** Adds the marks of the sessions that loaded the agent, and its use when the graph is coloured by that. */
export function withSessions(caption: Caption, { node }: Body, { loaded, use }: Emphasis): Caption {
  const sessions = loaded.get(node.id) ?? [];
  const marks = sessions
    .slice(0, MOST_MARKS)
    .map((each) => ({ text: each.mark, color: markColor(each) }));
  if (sessions.length > MOST_MARKS)
    marks.push({ text: `+${sessions.length - MOST_MARKS}`, color: 'var(--color-muted)' });
  if (!use || !isAgent(node)) return { ...caption, marks };
  const count = use.get(node.id);
  if (!count) return { ...caption, marks, color: 'var(--color-muted)' };
  return { ...caption, marks, note: `×${count} ${caption.note ?? ''}`.trim() };
}
