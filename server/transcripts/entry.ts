import type { Usage } from '@/lib/contract/usage';

/** The arguments that say what a tool works on. The others, such as the text of an edit, are not read. */
export const INPUT_KEYS = [
  ...(['file_path', 'notebook_path', 'command', 'questions'] as const),
  ...(['description', 'pattern', 'query', 'url', 'skill'] as const),
  ...(['action', 'name', 'path', 'session', 'project'] as const),
];
export type InputKey = (typeof INPUT_KEYS)[number];

/** Stands for an id, which is only ever compared. */
export type Identity = number | undefined;

/** Decodes what a reply says. An index needs that only of a file's last one. */
export type Words = () => string;

export interface ToolUse {
  id: Identity;
  name: string;
  input: Partial<Record<InputKey, unknown>>;
}

/** A tool's result is never kept, only how large it was. */
export interface ToolResult {
  id: Identity;
  bytes: number;
  failed: boolean;
}

export type Happening =
  /** The person's own words: not a command's template, a summary, or a subagent's brief. */
  | { kind: 'prompt'; text: string }
  /** What a parent asks of its subagent. */
  | { kind: 'brief'; text: string }
  /** One line of a reply. The lines of one reply share its `id`, and the last has the right `usage`. */
  | {
      kind: 'reply';
      id: Identity;
      model?: string;
      words?: Words;
      tools: ToolUse[];
      usage?: Usage;
      stop?: string;
    }
  | { kind: 'results'; results: ToolResult[] }
  /** A file that the person put in with `@`. */
  | { kind: 'attached'; path: string; bytes: number }
  | { kind: 'compaction' }
  | { kind: 'turn-ended' }
  | { kind: 'title'; text: string; chosen: boolean }
  /** Claude Code writes this as it leaves. */
  | { kind: 'cost'; usd: number };

/** What one line of a Claude Code transcript says. Its format is not stable, so anything may be absent. */
export type Entry = Happening & {
  at?: number;
  /** This and the next two are left out of results, which follow a reply that has them. */
  session?: string;
  folder?: string;
  branch?: string;
  /** It is a subagent's, whether that has a file of its own or not. */
  sidechain: boolean;
  /** `/branch` copied it from another session. */
  copied?: boolean;
};

// In English: names of tools.
export const EDITING_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
