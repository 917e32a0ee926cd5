import { z } from 'zod';
import { textSchema, timeSchema } from '../common';

const notificationSchema = z.object({
  id: z.string(),
  kind: z.enum([
    'question',
    'permission',
    'run_failed',
    'run_finished',
    'worker_waits',
    'proposal',
    'proposal_expiring',
    'pattern',
    'health',
    'briefing',
  ]),
  text: textSchema,
  /** Null for a health failure, whose start is not known. */
  at: timeSchema.nullable(),
  /** The page on which to act, such as `/ambient?run=x`. */
  link: z.string(),
  /** A burst is one notification. These are the ids of all that it stands for, its own first. */
  ids: z.array(z.string()),
  /** It awaits a decision, and goes away when that is made. */
  awaits: z.boolean(),
  read: z.boolean(),
});

/** Those that await a decision first, then the newest. At most 100. `?grouped=0` keeps bursts apart. */
export const notificationsSchema = z.object({
  notifications: z.array(notificationSchema),
  unread: z.number(),
});

export type Notifications = z.infer<typeof notificationsSchema>;

export type BrainNotification = z.infer<typeof notificationSchema>;
