import { Api, GrammyError } from 'grammy';
import type { TelegramOptions } from './telegram';

const TIMEOUT_SECONDS = 15;

function causeOf(error: unknown, chatId: number): string {
  // A network error's own message holds the URL, and the URL holds the token.
  if (!(error instanceof GrammyError))
    return "Telegram cannot be reached, or its answer makes no sense. Check the server's network.";
  const said = `It answered ${error.error_code}, ${error.description}.`;
  if (error.error_code === 401 || error.error_code === 404)
    return `Telegram does not know this token. Copy it again from @BotFather. ${said}`;
  if (error.error_code === 400 || error.error_code === 403)
    return `The bot cannot write to the chat ${chatId}. Check the number, and send the bot a message from that chat first. ${said}`;
  return `Telegram did not take the message. Try again later. ${said}`;
}

/** Sends one message, which proves the token and the chat together. */
export async function checkTelegram({
  token,
  chatId,
  apiRoot,
}: Pick<TelegramOptions, 'token' | 'chatId' | 'apiRoot'>): Promise<string> {
  const api = new Api(token, { apiRoot, fetch, timeoutSeconds: TIMEOUT_SECONDS });
  const failure = await api.sendMessage(chatId, 'This is a test message from Cosmos.').then(
    () => undefined,
    (error: unknown) => causeOf(error, chatId).replaceAll(token, '…'),
  );
  if (failure) throw new Error(failure);
  return `A test message was sent to the chat ${chatId}.`;
}
