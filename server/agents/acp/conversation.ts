import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { client, type ClientConnection, type SessionNotification } from '@agentclientprotocol/sdk';
import { say } from '@/lib/contract/message';
import { failedBy, type Conversation, type Ending, type Opening } from '../agent-program';
import { asWords, briefingOf } from '../briefing';
import { environmentFor, withDirectLoopback } from '../process/environment';
import type { AcpAgent, Hold } from './agent';
import { endingAfterError, endingAfterExit, endingAfterTurn } from './endings';
import { openSession } from './session';
import { Spending } from './spending';
import { CANCELLED, Turn } from './turn';
import { startAgent } from './wire';

// All in English: these are prompts.

const HOW_TO_ANSWER =
  'End your last message with one JSON object, {"signal": …, "payload": …}, in a fenced block.';
const deniedPrompt = (reasons: string[]) =>
  `This is why you were denied. Take it into account, and answer again.\n\n${reasons.join('\n\n')}`;

const SECONDS_TO_START = 120;
/** To end its turn in order, and to say what it cost. */
const TIME_TO_CANCEL_MS = 3000;

type Process = Awaited<ReturnType<typeof startAgent>>;

/** The protocol takes one prompt at a time, so messages wait here for the turn's end. */
class AcpConversation implements Conversation {
  private readonly connection: ClientConnection;
  private readonly spending: Spending;
  private readonly unsent: { text: string; id?: number }[] = [];
  private readonly silence: NodeJS.Timeout;
  private session?: string;
  private turn?: Turn;
  private prompting?: Promise<void>;
  private rounds = 0;
  /** The agent has the protocol, and a conversation that is worth resuming. */
  private hasBegun: boolean;
  private isOver = false;

  constructor(
    private readonly agent: AcpAgent,
    private readonly opening: Opening,
    private readonly process: Process,
    private readonly hold?: Hold,
  ) {
    this.hasBegun = !!opening.terms?.resumes;
    this.spending = new Spending(opening.keptFolder);
    this.connection = client({ name: 'cosmos' })
      .onNotification('session/update', ({ params }) => this.take(params))
      .onRequest(
        'session/request_permission',
        ({ params, signal }) => this.turn?.answer(params, signal) ?? CANCELLED,
      )
      .connect(process.stream);
    const silent = say('runner.agent-silent', { label: agent.label, seconds: SECONDS_TO_START });
    this.silence = setTimeout(() => this.end(failedBy(silent)), SECONDS_TO_START * 1000);
    this.begin().catch((error: unknown) => this.end(endingAfterError(agent.label, error)));
  }

  send(text: string, id?: number): void {
    this.unsent.push({ text, id });
    this.goOn();
  }

  interrupt(): void {
    const { turn, session: sessionId } = this;
    if (!turn || !sessionId) return;
    // An agent that has gone is told of by its exit.
    this.connection.agent.notify('session/cancel', { sessionId }).catch(() => {});
    turn.cancel();
  }

  async stop(): Promise<void> {
    this.isOver = true;
    clearTimeout(this.silence);
    // What it reports from here on reaches no log, and is left for the next attempt to count.
    await this.spending.keep().finally(async () => {
      await this.endTurn();
      this.connection.close();
      await this.process.stop();
    });
  }

  /** For good, unlike the rest at the end of a turn. */
  end(ending: Ending): void {
    if (this.isOver) return;
    this.isOver = true;
    void this.endTurn().then(() => this.opening.emit({ type: 'ended', ending }));
  }

  private async endTurn(): Promise<void> {
    this.interrupt();
    const patience = sleep(TIME_TO_CANCEL_MS, null, { ref: false });
    await Promise.race([this.prompting, this.process.exited, patience]);
    this.turn?.end();
  }

  private async begin(): Promise<void> {
    const { connection, agent, opening, hold } = this;
    const session = await openSession(connection.agent, agent, opening, hold?.mode);
    clearTimeout(this.silence);
    this.spending.open(session, this.hasBegun);
    this.session = session;
    this.goOn();
  }

  private goOn(): void {
    const { session, agent } = this;
    if (!session || this.turn || this.isOver || this.unsent.length === 0) return;
    const spent = this.limitReached();
    if (spent) return this.end(spent);
    this.prompting = this.prompt(session).catch((error: unknown) =>
      this.end(endingAfterError(agent.label, error)),
    );
  }

  private async prompt(sessionId: string): Promise<void> {
    const { opening } = this;
    const turn = (this.turn = new Turn(opening, this.hold));
    const messages = this.unsent.splice(0);
    const isPersons = opening.terms?.message !== undefined;
    // It is said again because a long conversation gets summed up, its first prompt included.
    const reminder = isPersons ? [] : [HOW_TO_ANSWER];
    const frame = this.hasBegun ? reminder : [briefingOf(opening, HOW_TO_ANSWER)];
    const text = asWords([...frame, ...messages.map((each) => each.text)].join('\n\n'));
    for (const { id } of messages) if (id !== undefined) opening.emit({ type: 'read', id });
    const { stopReason } = await this.connection.agent
      .request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })
      .finally(async () => {
        // The updates that came just before the response are still being handed out.
        await nextTick();
        turn.end();
        this.rounds += turn.rounds;
        this.turn = undefined;
      });
    if (this.isOver) return;
    const ending = endingAfterTurn(this.agent.label, stopReason, turn.words);
    if (ending.kind === 'failed') return this.end(ending);
    const spent = stopReason === 'cancelled' && this.limitReached();
    if (spent) return this.end(spent);
    // A reader has known the reason from the start.
    if (turn.reasons.length > 0 && opening.access !== 'read')
      this.unsent.unshift({ text: deniedPrompt(turn.reasons) });
    if (this.unsent.length > 0) this.goOn();
    else opening.emit({ type: 'ended', ending });
  }

  /** What comes outside a turn is history, replayed as a session loads. */
  private take({ sessionId, update }: SessionNotification): void {
    const { turn, opening, spending } = this;
    if (sessionId !== this.session) return;
    if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD') {
      spending.take(update.cost.amount);
      opening.emit({ type: 'progress', costUsd: spending.costUsd });
    }
    if (!turn) return;
    const { rounds } = turn;
    turn.take(update);
    if (!this.hasBegun && (turn.words || turn.rounds > 0)) {
      this.hasBegun = true;
      opening.emit({ type: 'named', conversation: sessionId });
    }
    // Only further work is stopped: an answer that went over the limit is paid for already.
    const spent = turn.rounds > rounds && this.limitReached();
    if (spent) this.end(spent);
  }

  private limitReached(): Ending | undefined {
    const { label } = this.agent;
    const { budgetUsd = Infinity, turns = Infinity } = this.opening.terms ?? {};
    if ((this.spending.costUsd ?? -1) >= budgetUsd)
      return { ...failedBy(say('runner.agent-over-budget', { label })), outOfBudget: true };
    const rounds = this.rounds + (this.turn?.rounds ?? 0);
    return rounds > turns ? failedBy(say('runner.agent-out-of-turns', { label })) : undefined;
  }
}

export async function converse(agent: AcpAgent, opening: Opening): Promise<Conversation> {
  const { brain, folder, emit } = opening;
  const env = withDirectLoopback(environmentFor(brain.folder, folder));
  const hold = await agent.hold?.(opening, env);
  let printed = '';
  const process = await startAgent(
    agent.command,
    { env: hold?.env ?? env, cwd: folder },
    (line) => {
      printed = line;
      emit({ type: 'progress', text: `${line}\n` });
    },
  );
  const conversation = new AcpConversation(agent, opening, process, hold);
  void process.exited.then((exit) => conversation.end(endingAfterExit(agent.label, exit, printed)));
  return conversation;
}
