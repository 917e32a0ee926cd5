import { createHash } from 'node:crypto';
import { Refusal } from '@/lib/contract/errors';
import { mailboxSchema, type MailboxStore } from '@/server/ambient/telegram/mailbox';
import { homePath } from './locations';
import { readPrivateFile, updatePrivateFile } from './private-file';

/** Undefined when the environment does not ask for Telegram. */
export function telegramSettings() {
  const token = process.env.BRAIN_TELEGRAM_TOKEN?.trim();
  const chatId = process.env.BRAIN_TELEGRAM_CHAT_ID?.trim();
  if (!token && !chatId) return undefined;
  if (!token || !/^-?\d+$/.test(chatId ?? '')) {
    throw new Refusal(
      'invalid',
      'Telegram needs BRAIN_TELEGRAM_TOKEN and a numeric BRAIN_TELEGRAM_CHAT_ID. Set both, or neither.',
    );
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
