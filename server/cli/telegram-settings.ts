import { createHash } from 'node:crypto';
import { mailboxSchema, type MailboxStore } from '@/server/ambient/telegram/mailbox';
import { homePath } from './locations';
import { readPrivateFile, updatePrivateFile } from './private-file';

/** Undefined when the environment does not name both a bot and a chat. */
export function telegramSettings(report?: (message: string) => void) {
  const token = process.env.BRAIN_TELEGRAM_TOKEN?.trim();
  const chatId = process.env.BRAIN_TELEGRAM_CHAT_ID?.trim();
  if (!token && !chatId) return undefined;
  if (!token || !/^-?\d+$/.test(chatId ?? '')) {
    report?.(
      'Telegram is off: it needs both BRAIN_TELEGRAM_TOKEN and a numeric BRAIN_TELEGRAM_CHAT_ID.',
    );
    return undefined;
  }
  return {
    token,
    chatId: Number(chatId),
    apiRoot: process.env.COSMOS_TELEGRAM_API?.replace(/\/$/, '') || undefined,
  };
}

export function telegramStore(dir: string, chatId: number): MailboxStore {
  const name = createHash('sha256').update(`${dir}\n${chatId}`).digest('hex').slice(0, 16);
  const file = homePath('telegram', `${name}.json`);
  return {
    load: () => readPrivateFile(file, mailboxSchema),
    save: async (mailbox) => void (await updatePrivateFile(file, mailboxSchema, () => mailbox)),
  };
}
