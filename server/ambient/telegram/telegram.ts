import { randomUUID } from 'node:crypto';
import type { CallbackQuery, Message } from 'grammy/types';
import { Api, GrammyError, HttpError } from 'grammy/web';
import pLimit from 'p-limit';
import { truncate } from '@/lib/base/text/lines';
import { SECOND } from '@/lib/base/time';
import { messageOf } from '@/lib/contract/errors';
import { joined, say, type Catalogue, type Text } from '@/lib/contract/message';
import { viewUri } from '@/lib/contract/uri';
import type { BrainNotification } from '@/lib/contract/views/notifications';
import type { Action } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { Rounds } from '@/server/system/rounds';
import { pause } from '../deliver';
import { AnswerDrafts } from './answer-drafts';
import { letterFor, splitMessage, type Letter } from './letters';
import { mailboxSchema, type Mailbox, type MailboxStore, type Recipient } from './mailbox';
// The build for Node passes an AbortSignal of its own, which newer versions of fetch refuse.

export interface TelegramOptions {
  token: string;
  chatId: number;
  apiRoot: string | undefined;
  /** Connected as the owner, and closed when this stops. */
  engine: EngineClient;
  /** The language of the chat, which `engine` speaks too. */
  catalogue: Catalogue;
  url: string;
  store: MailboxStore;
  report(message: string): void;
}

/** Telegram takes about one message a second in one chat. */
const SEND_GAP_MS = SECOND;
const LONGEST_BACKOFF_MS = 60 * SECOND;
const POLL_SECONDS = 30;
const REMEMBERED = 2000;

type ApiSignal = Parameters<Api['getUpdates']>[1];

function remember<T>(list: T[], item: T): void {
  if (list.push(item) > REMEMBERED) list.shift();
}

/** Three loops that share a mailbox: notifications into it, messages out of it, and presses and replies back. */
export class Telegram {
  private readonly api: Api;
  private readonly stopper = new AbortController();
  private readonly signal = this.stopper.signal as ApiSignal;
  private readonly mailbox: Mailbox;
  private readonly news = this.repeat(() => this.collect());
  private readonly mail = this.repeat(() => this.deliver());
  private readonly replies = this.repeat(() => this.listen(), 0);
  private readonly loops = [this.news, this.mail, this.replies];
  private readonly said = new Set<string>();
  private readonly drafts: AnswerDrafts;
  private readonly inTurn = pLimit(1);
  private isFirstLook: boolean;

  constructor(private readonly options: TelegramOptions) {
    const { token, apiRoot, engine, store } = options;
    this.api = new Api(token, { apiRoot, timeoutSeconds: POLL_SECONDS + 15 });
    const stored = store.load();
    this.isFirstLook = !stored;
    this.mailbox =
      stored ??
      mailboxSchema.parse({ version: 1, seen: [], outbox: [], buttons: [], nextUpdate: 0 });
    this.drafts = new AnswerDrafts(engine);
    const [bot] = token.split(':');
    if ((this.mailbox.bot ?? bot) !== bot) this.mailbox.nextUpdate = 0;
    this.mailbox.bot = bot;
    for (const view of ['notifications', 'briefings']) engine.watch(viewUri(view), this.news.wake);
    for (const loop of this.loops) void loop.wake();
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await Promise.all(this.loops.map((loop) => loop.stop()));
    await this.options.engine.close();
  }

  /** Runs `step` when it is woken or `restMs` after the last, and after a pause when it fails. */
  private repeat(step: () => Promise<void>, restMs?: number): Rounds {
    const { signal } = this.stopper;
    let failures = 0;
    return new Rounds(async () => {
      try {
        await step();
        failures = 0;
        return restMs;
      } catch (error) {
        if (!signal.aborted) this.sayOnce(error);
        const asked = error instanceof GrammyError && error.parameters.retry_after;
        const backOff = Math.min(SECOND * 2 ** failures++, LONGEST_BACKOFF_MS);
        await pause(signal, asked ? asked * SECOND : backOff);
        return 0;
      }
    });
  }

  // In English: it goes to the console.
  /** A network error's own message holds the URL, and the URL holds the token. */
  private sayOnce(error: unknown): void {
    let cause =
      error instanceof HttpError
        ? 'it cannot be reached, or its answer makes no sense'
        : messageOf(error);
    if (error instanceof GrammyError)
      cause = `it answered ${error.error_code}, ${error.description}`;
    const message = `Telegram is held up, and its messages wait: ${cause}`.replaceAll(
      this.options.token,
      '…',
    );
    if (!this.said.has(message)) this.options.report(message);
    this.said.add(message);
  }

  private save(): Promise<void> {
    return this.inTurn(() => this.options.store.save(this.mailbox));
  }

  private word(text: Text): string {
    return this.options.catalogue.translate(() => String(text));
  }

  private post({ text = '', buttons = [], recipient, enclosed = [] }: Letter): void {
    const keyed = buttons.map((button) => ({ ...button, key: randomUUID() }));
    const parts = splitMessage(this.word(text));
    const shown = keyed.map(({ label, key }) => ({ label: this.word(label), key }));
    for (const { key, ...button } of keyed) {
      if ('pick' in button) remember(this.mailbox.picks, { key, ...button.pick });
      else remember(this.mailbox.buttons, { key, action: button.action });
    }
    this.mailbox.outbox.push(
      ...parts.map((part, index) => ({
        text: part,
        buttons: index === parts.length - 1 ? shown : [],
        recipient,
      })),
    );
    for (const letter of enclosed) this.post(letter);
    void this.mail.wake();
  }

  private async collect(): Promise<void> {
    const { engine, url, catalogue } = this.options;
    const { notifications } = await engine.read('notifications', { grouped: 0 });
    const current = new Set(notifications.map(({ id }) => id));
    // A health failure that was mended, or a claim that waited, is news again if it comes back.
    const seen = new Set(
      this.mailbox.seen.filter((id) => current.has(id) || !/^(health|claim):/.test(id)),
    );
    const isOld = ({ awaits, kind, read }: BrainNotification) =>
      !awaits && (read || (this.isFirstLook && kind !== 'health'));
    const letters: Letter[] = [];
    const news: Letter['text'][] = [];
    for (const notification of notifications.filter(({ id }) => !seen.has(id)).reverse()) {
      const letter: Letter | undefined = isOld(notification)
        ? {}
        : await letterFor(engine, notification, url, catalogue);
      if (!letter) continue;
      seen.add(notification.id);
      const takesAnswer = letter.buttons?.length || letter.recipient || letter.enclosed;
      if (takesAnswer || notification.kind === 'briefing') letters.push(letter);
      else news.push(letter.text);
    }
    if (!this.isFirstLook && [...seen].join() === this.mailbox.seen.join()) return;
    // All that takes no answer goes as one message.
    for (const letter of [{ text: joined(news, '\n\n') }, ...letters]) this.post(letter);
    this.mailbox.seen = [...seen].slice(-REMEMBERED);
    this.isFirstLook = false;
    await this.save();
  }

  /** A message leaves the outbox only once Telegram has taken it. */
  private async deliver(): Promise<void> {
    const { outbox } = this.mailbox;
    while (outbox[0] && !this.stopper.signal.aborted) {
      const [message] = outbox;
      if (!(await this.send(message))) await this.sendInstead(message);
      outbox.shift();
      this.said.clear();
      await this.save();
      await pause(this.stopper.signal, SEND_GAP_MS);
    }
  }

  /** False when Telegram refuses this very message, as it would on every retry. */
  private async send({ text, buttons, recipient }: Mailbox['outbox'][number]): Promise<boolean> {
    const keyboard = buttons.map(({ label, key }) => [
      { text: label.toWellFormed(), callback_data: key },
    ]);
    const { api, options, signal } = this;
    const other = {
      reply_markup: { inline_keyboard: keyboard },
      link_preview_options: { is_disabled: true },
    };
    try {
      const sent = await api.sendMessage(options.chatId, text.toWellFormed(), other, signal);
      if (recipient) remember(this.mailbox.recipients, { message: this.nameOf(sent), recipient });
      return true;
    } catch (error) {
      if (error instanceof GrammyError && error.error_code === 400) return false;
      throw error;
    }
  }

  /** If even this plain line is refused, the fault is the chat's and not the message's, so it waits. */
  private async sendInstead(refused: Mailbox['outbox'][number]): Promise<void> {
    const text = say('runner.telegram-fallback-message', { url: this.options.url });
    await this.api.sendMessage(this.options.chatId, this.word(text), {}, this.signal);
    // In English: it goes to the console.
    this.options.report(
      `Telegram refused a message, so it was left out: ${truncate(refused.text, 80)}`,
    );
  }

  private async listen(): Promise<void> {
    const asked = {
      offset: this.mailbox.nextUpdate,
      timeout: POLL_SECONDS,
      allowed_updates: ['callback_query', 'message'],
    } as const;
    const updates = await this.api.getUpdates(asked, this.signal);
    for (const { update_id: id, callback_query: press, message } of updates) {
      if (press?.message?.chat.id === this.options.chatId) await this.act(press);
      if (message?.chat.id === this.options.chatId) await this.takeReply(message);
      this.mailbox.nextUpdate = id + 1;
    }
    // A server that does not hold the poll open must not be asked in a tight loop.
    await (updates.length > 0 && !this.isFirstLook
      ? this.save()
      : pause(this.stopper.signal, SECOND / 4));
  }

  /** Messages are numbered within one chat of one bot. */
  private nameOf({ message_id: id }: Pick<Message, 'message_id'>): string {
    return `${this.mailbox.bot}:${this.options.chatId}:${id}`;
  }

  /** With the same `key`, a second delivery writes nothing, even after a crash. */
  private async write(action: Action, key: string): Promise<Text> {
    const result = await this.options.engine.write({ action, key: `telegram:${key}` });
    return result.ok ? result.summary : result.message;
  }

  private async takeReply(message: Message): Promise<void> {
    const { reply_to_message: original, text: words } = message;
    const name = this.nameOf(message);
    // In a group, people also talk to each other.
    if (!original || original.from?.is_bot === false || this.mailbox.taken.includes(name)) return;
    const { recipient } =
      this.mailbox.recipients.find((each) => each.message === this.nameOf(original)) ?? {};
    const text = !recipient
      ? say('telegram.reply-unplaced')
      : words
        ? await this.passOn(words, recipient, name)
        : say('telegram.reply-not-text');
    remember(this.mailbox.taken, name);
    this.post({ text, recipient: recipient && 'job' in recipient ? recipient : undefined });
  }

  private passOn(note: string, to: Recipient, key: string): Promise<Text> {
    if ('job' in to) return this.write({ type: 'run.intervene', run: to.job, note }, key);
    const { request, question } = to;
    return question === undefined
      ? this.write({ type: 'permission.answer', id: request, decision: 'deny', note }, key)
      : this.drafts.take({ request, question }, note);
  }

  private async act({ id, data: key = '' }: CallbackQuery): Promise<void> {
    const action = this.mailbox.buttons.find((button) => button.key === key)?.action;
    const pick = this.mailbox.picks.find((button) => button.key === key);
    // A second delivery of one press would take its option back.
    if (pick && this.mailbox.taken.includes(id)) return;
    const text = pick
      ? await this.drafts.take(pick)
      : action
        ? await this.write(action, key)
        : say('runner.button-expired');
    if (pick) remember(this.mailbox.taken, id);
    this.post({ text });
    // This only stops the button's spinner, and Telegram refuses it for a press that is not recent.
    await this.api
      .answerCallbackQuery(id, { text: truncate(this.word(text), 200) }, this.signal)
      .catch(() => {});
  }
}
