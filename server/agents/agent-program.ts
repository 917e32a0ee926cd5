import type { Text } from '@/lib/contract/message';
import type { SignalName } from '@/lib/contract/packet';
import type {
  Access,
  Payer,
  Permission,
  Terms,
  WaitCause,
  WorkerProgram,
} from '@/lib/contract/worker';

/** All that Cosmos needs of a program that does work. Only its own folder knows more of it. */
export interface AgentProgram {
  /** As the settings have it, and as a job or a step picks it. */
  name: string;
  label: string;
  /** What is looked for on PATH, and answers to `--version`. Absent where a flag gave the command. */
  executable?: string;
  /** Short names of models that it takes. */
  models?: string[];
  can: WorkerProgram['can'];
  /** Who would be billed for work in this folder, where the program can tell. */
  payer?(folder?: string): Payer;
  /** Starts or resumes a conversation, which waits for its first message. */
  open(opening: Opening): Promise<Conversation>;
}

export interface Opening {
  /** The agent's protocol. */
  instructions: string;
  /** Absent where the program works in the server's own folder. */
  folder?: string;
  /** The folder is a git work tree, whose changes Cosmos commits. */
  isWorkTree: boolean;
  access: Access;
  /** A private folder for the program's settings, which is removed afterwards. */
  setupFolder: string;
  /** A private folder that outlasts the attempt, for what must be known when a conversation resumes. Not made yet. */
  keptFolder: string;
  brain: {
    folder: string;
    /** Its MCP endpoint, with the agent key of this name. With the access `read`, that key cannot write. */
    mcp(keyName: string): Promise<{ url: string; key: string }>;
    /** What serves it on stdio to the agent of this name, which can then write. */
    stdio(agent: string): { command: string; args: string[]; env: Record<string, string> };
  };
  terms?: Terms;
  /**
   * In a trial: the folders that it must not reach. It then leaves no transcript, and has no server
   * or allowed command of the person's own.
   */
  keptFrom?: string[];
  /** `gone` fires when the program no longer waits for the decision. */
  decide(permission: Permission, gone: AbortSignal): Promise<Decision>;
  emit(event: AgentEvent): void;
}

export interface Conversation {
  /** A `read` event with this id follows once the model has the message. */
  send(text: string, id?: number): void;
  /** Stops the current tool. The conversation goes on with the next message. */
  interrupt(): void;
  /** Resolves when nothing that the program started is left. */
  stop(): Promise<void>;
}

export type Decision = { behavior: 'allow' } | { behavior: 'deny'; message: string };

/** News of the work in progress, for whoever watches the run. */
export interface Progress {
  /** Added to the output as it is, so a message ends with its own line break. */
  text?: string;
  /** The text is a line of Cosmos's own, and so no part of the worker's messages. */
  isAside?: boolean;
  tool?: { name: string; target: string };
  /** The whole of a shell command that it starts. */
  command?: string;
  /** What this attempt has cost so far, and the tokens that it has used. */
  costUsd?: number;
  tokens?: number;
  /** The id of the worker's own session, as `/live` knows it. */
  session?: string;
}

export type AgentEvent =
  | ({ type: 'progress' } & Progress)
  | { type: 'payer'; payer: Payer }
  | { type: 'read'; id: number }
  /** The program has chosen the id of a new conversation, in place of that of its `Terms`. */
  | { type: 'named'; conversation: string }
  /** A tool and its target, which a rule or a person refused. */
  | { type: 'denied'; call: string }
  /** It has read every message, and does nothing more unless it gets another. */
  | { type: 'ended'; ending: Ending };

export interface Reply {
  signal: SignalName;
  payload: Record<string, unknown>;
}

export type Ending =
  | ({ kind: 'answered' } & Reply)
  /** It stopped with these words, and gave no signal that can be read. */
  | { kind: 'unanswered'; words: string }
  | { kind: 'waits'; cause: WaitCause; until?: number }
  /** The conversation that it should resume is gone. */
  | { kind: 'forgotten' }
  | { kind: 'failed'; cause: Text; outOfBudget?: boolean };

export const failedBy = (cause: Text) => ({ kind: 'failed', cause }) as const;
