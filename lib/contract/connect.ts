import { z } from 'zod';
import type { Diff } from './write';

export const connectRequestSchema = z.strictObject({
  remove: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  /** Answers `wasConnected` from Cosmos's own records, and opens no file of Claude Code's. */
  check: z.boolean().optional(),
});

export type ConnectRequest = z.infer<typeof connectRequestSchema>;

/** The answer of `POST /api/connect`. */
export interface ConnectResult {
  /** Whether Claude Code was connected to this brain before the request, with a valid key. */
  wasConnected: boolean;
  /** Of Claude Code's settings, with credentials masked. Empty when there is nothing to change. */
  diffs: Diff[];
  /** What the request does to the hooks' key: `renew` replaces one that was revoked. */
  key?: 'renew' | 'revoke';
  /** The same from a terminal, as the words of a command. */
  command: string[];
  /** The COSMOS_HOME to run it with. */
  home: string;
}
