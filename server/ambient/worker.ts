import type { Text } from '@/lib/contract/message';
import type { Packet, SignalName } from '@/lib/contract/packet';
import type { EngineClient } from '@/lib/mcp/engine-client';

export interface Answer {
  signal: SignalName;
  payload: Record<string, unknown>;
  /** Cosmos's own sentences, of which the payload holds the English. */
  texts?: Text[];
}

/** News of the work in progress, for whoever watches the run. */
export interface Progress {
  /** Added to the output as it is, so a message ends with its own line break. */
  text?: string;
  tool?: { name: string; target: string };
  /** What this attempt has cost so far. */
  costUsd?: number;
  /** The id of the worker's own session, as `/live` knows it. */
  session?: string;
}

export interface Assignment {
  engine: EngineClient;
  task: string;
  token: number;
  packet: Packet;
  timeoutSeconds: number;
  /** Fires when the task is cancelled or reassigned, or Cosmos stops. */
  abort: AbortSignal;
  /** The folder to work in: the run's own git work tree. Absent in a run with no project. */
  workTree?: string;
  show(progress: Progress): void;
}

/** Does one task. What it throws becomes an ERROR signal. */
export type Worker = (assignment: Assignment) => Promise<Answer>;

export const returned = (result: object): Answer => ({ signal: 'RETURN', payload: { result } });

/** A result that a sentence of Cosmos's own sums up. */
export const concluded = (text: Text, result: object): Answer => ({
  ...returned({ text: String(text), ...result }),
  texts: [text],
});

export const failed = (context: Text): Answer => ({
  signal: 'ERROR',
  payload: { context: String(context) },
  texts: [context],
});

export const escalated = (context: Text, options: Text[]): Answer => ({
  signal: 'ESCALATE',
  payload: { context: String(context), options: options.map(String) },
  texts: [context, ...options],
});
