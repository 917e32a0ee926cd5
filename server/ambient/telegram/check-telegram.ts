import { Api, GrammyError } from 'grammy/web';
import { Refusal } from '@/lib/contract/errors';
import { Catalogue, mapText, say, type Text } from '@/lib/contract/message';

const TIMEOUT_SECONDS = 15;

function causeOf(error: unknown, chatId: number): Text {
  // A network error's own message holds the URL, and the URL holds the token.
  if (!(error instanceof GrammyError)) return say('runner.telegram-unreachable');
  const { error_code, description } = error;
  const said = say('runner.it-answered', { error_code, description });
  if ([401, 404].includes(error_code)) return say('runner.telegram-token-unknown', { said });
  if ([400, 403].includes(error_code)) return say('runner.telegram-chat-refused', { chatId, said });
  return say('runner.telegram-send-failed', { said });
}

/** Sends one message, which proves the token and the chat together. */
export async function checkTelegram(
  token: string,
  chatId: number,
  apiRoot: string | undefined,
  catalogue: Catalogue,
): Promise<Text> {
  const api = new Api(token, { apiRoot, timeoutSeconds: TIMEOUT_SECONDS });
  const failure = await api
    .sendMessage(chatId, catalogue.word(say('runner.telegram-test-message')))
    .then(
      () => undefined,
      (error: unknown) => mapText(causeOf(error, chatId), (text) => text.replaceAll(token, '…')),
    );
  if (failure) throw new Refusal('unavailable', failure);
  return say('runner.telegram-test-sent', { chatId });
}
