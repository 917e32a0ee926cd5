import type { Packet, SignalName } from '@/lib/contract/packet';
import type { EngineClient } from '@/lib/mcp/engine-client';

export interface Answer {
  signal: SignalName;
  payload: Record<string, unknown>;
}

export interface Assignment {
  engine: EngineClient;
  task: string;
  packet: Packet;
  timeoutSeconds: number;
  /** Fires when the task is cancelled or reassigned, or Cosmos stops. */
  abort: AbortSignal;
}

/** Does one task. What it throws becomes an ERROR signal. */
export type Worker = (assignment: Assignment) => Promise<Answer>;

export const returned = (result: object): Answer => ({ signal: 'RETURN', payload: { result } });

export const failed = (context: string): Answer => ({ signal: 'ERROR', payload: { context } });
