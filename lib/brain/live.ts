import type { Diagnostic } from '@/lib/contract/common';
import type { Text } from '@/lib/contract/message';
import type { Usage } from '@/lib/contract/usage';
import type { LiveStatus } from '@/lib/contract/views/live';

/** One use of a tool. Paths in the brain are relative to it, and others are absolute. */
export interface ToolAction {
  tool: string;
  /** The files that it reads or edits. */
  paths: string[];
  /** Its command, pattern or description, with credentials masked. Never its result. */
  words?: string;
}

export interface FileRead {
  count: number;
  /** Of its largest read. An estimate, from the size of the tool's result. */
  tokens: number;
  lastAt: number;
  inBoot: boolean;
}

/** All that Cosmos keeps of one transcript file: a session's, or one subagent's. */
export interface TranscriptDigest {
  session: string;
  /** The subagent's id, if the file is one's. */
  subagent?: string;
  folder?: string;
  branch?: string;
  model?: string;
  title?: string;
  /** The first thing asked, other than a boot line. For a subagent, its brief. */
  topic?: string;
  /** Its first prompt is the one that Cosmos gives a run's worker. */
  byWorker?: boolean;
  startedAt?: number;
  lastAt?: number;
  /** How the file ends: in a turn, between turns, on a question to the person, or with Claude Code leaving. */
  turn: 'open' | 'closed' | 'asking' | 'left';
  lastAction?: ToolAction;
  lastMessage?: string;
  /** By local day. */
  usage: Record<string, Usage>;
  contextTokens: number;
  costUsd?: number;
  /** It read or edited the brain's files, called its tools, or worked in its folder. */
  inBrain: boolean;
  type?: string;
  project?: string;
  claim?: string;
  /** How much the context grew while it booted. */
  bootTokens?: number;
  reads: Record<string, FileRead>;
  /** How often each file was edited. */
  edits: Record<string, number>;
}

/** What Claude Code itself says of a session, outside its transcript. */
export interface Presence {
  status: LiveStatus;
  at: number;
  /** Its process is known to be running, so silence is no sign that it has ended. */
  running?: boolean;
  waitingFor?: Text;
}

/** A tool that a session may not use until a person allows it. */
export interface PermissionRequest {
  id: string;
  session: string;
  at: number;
  action: ToolAction;
  /** `action` tells all of what was asked. A long command is cut, and a hidden one folded. */
  whole: boolean;
  /** Its hook waits for an answer from Cosmos. */
  held: boolean;
}

export interface Moment {
  at: number;
  kind: 'prompt' | 'message' | 'tool' | 'subagent' | 'compaction';
  text?: string;
  action?: ToolAction;
  failed?: boolean;
  subagent?: string;
}

export interface Timeline {
  /** Oldest first. */
  moments: Moment[];
  context: { at: number; tokens: number }[];
  /** The start of a very long transcript is left out. */
  partial: boolean;
}

/** Claude Code's sessions on this machine. Empty until someone has turned following on. */
export interface LiveSessions {
  following: boolean;
  /** Nothing is followed, and the sessions are the example brain's invented ones. */
  examples: boolean;
  /** Why sessions may be missing. It names folders of this machine, so it is as private as they are. */
  trouble?: Diagnostic;
  /** While the transcripts are first being read. */
  progress: { doneBytes: number; totalBytes: number } | undefined;
  digests: readonly TranscriptDigest[];
  /** By session id. */
  presence: ReadonlyMap<string, Presence>;
  /** The context window that sessions have reported, by model. */
  windows: ReadonlyMap<string, number>;
  /** Oldest first. */
  requests: readonly PermissionRequest[];
  /** Read from the transcript when asked. Undefined once Claude Code has deleted that. */
  timeline(session: string): Timeline | undefined;
}

export const NO_SESSIONS: LiveSessions = {
  following: false,
  examples: false,
  progress: undefined,
  digests: [],
  presence: new Map(),
  windows: new Map(),
  requests: [],
  timeline: () => undefined,
};
