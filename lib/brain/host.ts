import type { Diagnostic } from '@/lib/contract/common';
import { DEFAULT_SETTINGS, type Settings } from '@/lib/contract/settings';

/** How the person who serves this copy of the brain has set it up. */
export interface Host {
  /** In force: what was saved, with the flags on top. */
  settings: Settings;
  /** The settings that a flag has fixed. */
  byFlag: readonly (keyof Settings)[];
  /** What the server offers. Undefined in an engine that no server runs, which has no settings. */
  suggested?: { transcripts: string };
  trouble?: Diagnostic;
}

export const NO_HOST: Host = { settings: DEFAULT_SETTINGS, byFlag: [] };

/** What a write changes on this machine, outside the brain. */
export interface HostChange {
  settings?: Partial<Settings>;
  answer?: { id: string; decision: 'allow' | 'deny' };
}
