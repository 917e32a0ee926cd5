import { randomUUID } from 'node:crypto';
import { EventEmitter, on } from 'node:events';
import { say, type Text } from '@/lib/contract/message';
import type { Agenda } from '@/lib/contract/views/agenda';
import { termsSchema, type Payer } from '@/lib/contract/worker';
import {
  failedBy,
  type AgentEvent,
  type AgentProgram,
  type Conversation,
  type Ending,
  type Opening,
} from '@/server/agents/agent-program';
import type { Assignment } from '../worker';
import { Clock } from './clock';
import { followAgenda } from './follow-agenda';
import { PermissionDesk } from './permission-desk';
import { guidancePrompt, NO_SIGNAL, refusedPrompt, taskPrompt } from './prompts';
import { refusalOf, writeForTask } from './task-writes';

/** A program that cannot converse is started again, with the guidance in its packet. */
export type Outcome = Ending | { kind: 'interrupted' };

type Happening = AgentEvent | ({ type: 'guidance' } & Agenda['guidance'][number]);

type Surroundings = Omit<Opening, 'terms' | 'decide' | 'emit'>;

/** One attempt at a task, as a conversation between an agent program and the people of the run. */
export class Attempt {
  costUsd?: number;
  /** Set when the program says that another pays than the one that was expected. */
  payer?: Payer;
  /** In this attempt, and before it in one that was cut off. */
  readonly denied = new Set<string>();
  deniedEarlier: string[] = [];
  private readonly clock: Clock;
  private readonly desk: PermissionDesk;
  private readonly guided = new Set<number>();
  private wasAskedAgain = false;
  private firstWords = '';
  /** The conversation is a person's own: they write in their words, and words are its answer. */
  private isPersons = false;

  constructor(
    private readonly program: AgentProgram,
    private readonly assignment: Assignment,
    private readonly surroundings: Surroundings,
  ) {
    this.clock = new Clock(assignment.timeoutSeconds);
    this.desk = new PermissionDesk(assignment, this.clock, (call) => this.denied.add(call));
  }

  /** Resolves once the program and all that it started have ended. */
  async run(): Promise<Outcome> {
    const outcome = await this.converse(false);
    return outcome.kind === 'forgotten' ? this.converse(true) : outcome;
  }

  private async begin(anew: boolean) {
    const { program, assignment, surroundings } = this;
    if (!program.can.resume) return undefined;
    const payer = program.payer?.(surroundings.folder);
    const asked = { conversation: randomUUID(), anew, payer, worker: program.name };
    const begun = await writeForTask(assignment, { type: 'task.begin', ...asked });
    const terms = termsSchema.parse(begun.terms);
    this.deniedEarlier = terms.denied;
    this.isPersons = terms.message !== undefined;
    return terms;
  }

  private async converse(anew: boolean): Promise<Outcome> {
    const { program, assignment, clock, desk } = this;
    const terms = await this.begin(anew);
    const inbox = new EventEmitter();
    const post = (happening: Happening) => void inbox.emit('post', happening);
    const happenings = on(inbox, 'post') as AsyncIterable<[Happening]>;
    const stopWith = (cause: Text) => () => post({ type: 'ended', ending: failedBy(cause) });
    assignment.abort.throwIfAborted();
    assignment.abort.addEventListener('abort', stopWith(say('runner.task-withdrawn')));
    const late = say('runner.executor-timeout', { seconds: clock.seconds });
    clock.signal.addEventListener('abort', stopWith(late));

    const conversation = await program.open({
      ...this.surroundings,
      terms,
      decide: (permission, gone) => desk.decide(permission, gone),
      emit: post,
    });
    clock.start();
    conversation.send(terms?.message ?? taskPrompt(assignment, terms?.resumes ?? false));
    this.guided.clear();
    const unfollow = followAgenda(assignment.engine, ({ guidance }) => {
      for (const each of guidance)
        if (each.task === assignment.task) post({ type: 'guidance', ...each });
    });
    try {
      for await (const [happening] of happenings) {
        const outcome = await this.take(happening, conversation);
        if (outcome) return outcome;
      }
      throw new RangeError();
    } finally {
      unfollow();
      await conversation.stop();
      await desk.idle;
      clock.stop();
    }
  }

  private async take(happening: Happening, talk: Conversation): Promise<Outcome | void> {
    const { program, assignment } = this;
    switch (happening.type) {
      case 'progress':
        this.costUsd = happening.costUsd ?? this.costUsd;
        return assignment.show(happening);
      case 'payer':
        return void (this.payer = happening.payer);
      case 'denied':
        return void this.denied.add(happening.call);
      case 'read':
        return void (await writeForTask(assignment, { type: 'task.read', guidance: happening.id }));
      case 'named': {
        const { conversation } = happening;
        return void (await writeForTask(assignment, { type: 'task.name', conversation }));
      }
      case 'guidance':
        if (!program.can.converse) return happening.interrupt ? { kind: 'interrupted' } : undefined;
        if (this.guided.has(happening.seq)) return;
        this.guided.add(happening.seq);
        if (happening.interrupt) talk.interrupt();
        return talk.send(
          this.isPersons ? happening.note : guidancePrompt(happening.note),
          happening.seq,
        );
      case 'ended':
        return this.takeEnding(happening.ending, talk);
    }
  }

  /** Finished work must not fail on the form of its report, so the worker gets one more try at that. */
  private async takeEnding(ending: Ending, talk: Conversation): Promise<Outcome | undefined> {
    if (ending.kind === 'unanswered' && this.isPersons)
      return { kind: 'answered', signal: 'RETURN', payload: { result: { text: ending.words } } };
    if (ending.kind === 'unanswered') this.firstWords ||= ending.words;
    const reminder =
      this.program.can.converse && !this.wasAskedAgain && (await this.reminderFor(ending));
    if (!reminder)
      return ending.kind === 'unanswered' ? { ...ending, words: this.firstWords } : ending;
    this.wasAskedAgain = true;
    talk.send(reminder);
    return undefined;
  }

  private async reminderFor(ending: Ending): Promise<string | undefined> {
    if (ending.kind === 'unanswered') return NO_SIGNAL;
    const refusal = ending.kind === 'answered' && (await refusalOf(this.assignment, ending));
    return refusal ? refusedPrompt(refusal) : undefined;
  }
}
