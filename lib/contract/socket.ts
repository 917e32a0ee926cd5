import { z } from 'zod';
import type { ErrorCode } from './errors';
import type { Patch } from './patch';

/**
 * The wire protocol of `/ws`. The owner adds `?as=fork&tier=<tier>` to this URL, and to
 * `POST /api/write`, to be served through a fork principal.
 */
export const clientMessageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('subscribe'),
    uri: z.string().max(4096),
    patches: z.boolean().optional(),
  }),
  z.object({ type: z.literal('unsubscribe'), uri: z.string().max(4096) }),
]);

export type ClientMessage = z.infer<typeof clientMessageSchema>;

export type ServerMessage =
  /** The whole view: once on subscribing, then after each change. */
  | { type: 'view'; uri: string; data: unknown }
  /**
   * For a subscription with `patches`, a change to what the last `view` or `patch` left. After an
   * `error` or another `subscribe`, a `view` comes first.
   */
  | { type: 'patch'; uri: string; patch: Patch }
  /**
   * The view cannot be read now. The subscription stays, and a `view` follows when it can.
   * With `lost`, the engine is out of reach, and the last `view` is only stale.
   */
  | { type: 'error'; uri: string; code: ErrorCode; message: string; lost?: true }
  /**
   * Sent on connecting, then every `HEARTBEAT_MS`. `now` is the server's clock, in epoch ms. The
   * first one has `link`, the id of the link that the socket was opened with.
   */
  | { type: 'heartbeat'; now: number; link?: string };
