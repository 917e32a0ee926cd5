import { z } from 'zod';
import { actionSchema } from '@/lib/contract/write';

const messageSchema = z.object({
  text: z.string(),
  buttons: z.array(z.object({ label: z.string(), key: z.string() })),
});

/** What has to outlive an outage and a restart. */
export const mailboxSchema = z.object({
  version: z.literal(1),
  /** Notifications that have been put in the outbox. */
  seen: z.array(z.string()),
  outbox: z.array(messageSchema),
  /** What each button does, fixed when it was sent: Telegram gives it only 64 bytes to say so. */
  buttons: z.array(z.object({ key: z.string(), action: actionSchema })),
  nextUpdate: z.number(),
  /** The bot that `nextUpdate` counts for: each numbers its own updates. */
  bot: z.string().optional(),
});

export type Mailbox = z.infer<typeof mailboxSchema>;

export interface MailboxStore {
  load(): Mailbox | undefined;
  save(mailbox: Mailbox): Promise<void>;
}
