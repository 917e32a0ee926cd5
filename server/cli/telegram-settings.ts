import { createHash } from 'node:crypto';
import type { Settings } from '@/lib/contract/settings';
import { mailboxSchema, type MailboxStore } from '@/server/ambient/telegram/mailbox';
import { homePath } from './locations';
import { readPrivateFile, updatePrivateFile } from './private-file';

/** Undefined when the environment says nothing, and null when it does not name both a bot and a chat. */
export function telegramVariables(
  report: (message: string) => void,
): Settings['telegram'] | undefined {
  const token = process.env.BRAIN_TELEGRAM_TOKEN?.trim();
  const chatId = process.env.BRAIN_TELEGRAM_CHAT_ID?.trim();
  if (!token && !chatId) return undefined;
  if (token && /^-?\d+$/.test(chatId ?? '')) return { token, chatId: Number(chatId) };
  report(
    'Telegram is off: it needs both BRAIN_TELEGRAM_TOKEN and a numeric BRAIN_TELEGRAM_CHAT_ID.',
  );
  return null;
}

export function telegramApiRoot(): string | undefined {
  return process.env.COSMOS_TELEGRAM_API?.replace(/\/$/, '') || undefined;
}

export function telegramStore(dir: string, chatId: number): MailboxStore {
  const name = createHash('sha256').update(`${dir}\n${chatId}`).digest('hex').slice(0, 16);
  const file = homePath('telegram', `${name}.json`);
  return {
    load: () => readPrivateFile(file, mailboxSchema),
    save: async (mailbox) => void (await updatePrivateFile(file, mailboxSchema, () => mailbox)),
  };
}
