import { z } from 'zod';
import { textSchema, timeSchema } from '../common';
import { asksSchema, inboxKindSchema } from './inbox';

const notificationSchema = z.object({
  id: z.string(),
  kind: z.enum([
    ...inboxKindSchema.options,
    'run_finished',
    'worker_waits',
    'health',
    'briefing',
    'trial',
  ]),
  asks: asksSchema.optional(),
  text: textSchema,
  /** Null for a health failure, whose start is not known. */
  at: timeSchema.nullable(),
  /** The page on which to act, such as `/ambient?run=x`. */
  link: z.string(),
  /** A burst is one notification. These are the ids of all that it stands for, its own first. */
  ids: z.array(z.string()),
  /** It is an item of the inbox, and goes away when that is decided. */
  awaits: z.boolean(),
  read: z.boolean(),
});

/** The inbox, then at most 100 pieces of news. `?grouped=0` keeps bursts apart. */
export const notificationsSchema = z.object({
  notifications: z.array(notificationSchema),
  unread: z.number(),
});

export type BrainNotification = z.infer<typeof notificationSchema>;
