import type { MarkedSession } from '../live/session-marks';
import type { UseCounts } from '../live/use-agent-use';

/** Which nodes stand out. */
export interface Emphasis {
  /** The hovered node, or else the selected one. */
  focus: string | null;
  selected: string | null;
  /** The focus and the ends of its routes. */
  lit: ReadonlySet<string> | null;
  /** The selected node and the ends of its routes. */
  near: ReadonlySet<string> | null;
  /** What passes the filters; null when there are none. */
  matches: ReadonlySet<string> | null;
  working: ReadonlySet<string>;
  /** The sessions that have loaded each agent, the most urgent first. */
  loaded: ReadonlyMap<string, MarkedSession[]>;
  /** In a replay, the agent that has just been loaded. */
  latest?: string;
  /** Set when the graph is coloured by use. */
  use?: UseCounts;
  labelled: 'all' | 'in-play';
}

export type Prominence = Pick<Emphasis, 'lit' | 'matches'>;

export const isProminent = (id: string, { lit, matches }: Prominence) =>
  (lit ?? matches)?.has(id) ?? true;
