import { createHash } from 'node:crypto';
import path from 'node:path';
import { maskHidesCommand, redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { LONGEST_PERMISSION, type Permission } from '@/lib/contract/worker';
import { expandHome, followLinks } from '@/server/system/paths';

export type ToolInput = Record<string, unknown>;

const TARGET_FIELDS = ['command', 'file_path', 'notebook_path', 'url', 'query', 'pattern', 'path'];
/** The model words these anew on each call, and they change nothing of what a command does. */
const COMMAND_ASIDES = ['description', 'timeout'];
const TARGET_LENGTH = 160;

/** Controls, marks with no shape, and whatever passes for a plain space or a line end. */
const UNSEEN = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Spells out the characters that would hide or reorder text on a screen. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) =>
    character === '\r' ? '\\r' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

const inOneLine = (text: string) => truncate(text.replace(/\s+/g, ' ').trim(), TARGET_LENGTH);

/** What a call is about, masked and in one line. */
export function targetOf(input: ToolInput): string {
  const target = [...TARGET_FIELDS, 'description']
    .map((field) => input[field])
    .find((value) => typeof value === 'string');
  return inOneLine(visible(redact(target ?? '')));
}

export const fileAt = (named: string, folder: string) =>
  followLinks(path.resolve(folder, expandHome(named)));

/** What a program's tool does with its input. */
export interface ToolUse {
  tool: string;
  /** It runs the shell command in the field `command`. */
  runs?: boolean;
  /** It writes `content`, or `new_string` in place of `old_string`. */
  edits?: boolean;
  /** The field that names the one file that it reads or changes. */
  fileField?: string;
}

/** Every field shows: the command or the file as it is, an edit as a diff, and the rest by name. */
function detailOf(
  { runs, edits }: ToolUse,
  input: ToolInput,
  mask: (text: string) => string,
): string {
  const signs: Record<string, string> = edits
    ? { old_string: '-', new_string: '+', content: '+' }
    : {};
  const lead = runs ? 'command' : 'file_path';
  return Object.entries(input)
    .sort(([a], [b]) => Number(b === lead) - Number(a === lead))
    .map(([name, value]) => {
      if (typeof value !== 'string') return mask(`${name}: ${JSON.stringify(value, null, 2)}`);
      const sign = Object.hasOwn(signs, name) && signs[name];
      if (sign) return `${sign} ${mask(value).replaceAll('\n', `\n${sign} `)}`;
      return mask(name === lead ? value : `${name}: ${value}`);
    })
    .join('\n');
}

/** `folder` is the one that the session works in. */
export function permissionOf(use: ToolUse, asked: ToolInput, folder: string): Permission {
  const { tool, runs, edits, fileField } = use;
  const input = Object.fromEntries(
    Object.entries(asked).filter(([name]) => !runs || !COMMAND_ASIDES.includes(name)),
  );
  const named = fileField && input[fileField];
  const file = fileField && typeof named === 'string' ? fileAt(named, folder) : undefined;
  if (fileField && file) input[fileField] = file;
  const detail = redact(visible(detailOf(use, input, redact)));
  // A command does the same whichever token it carries. In a file, the credential is what is written.
  const isMasked = runs
    ? maskHidesCommand(String(input.command))
    : detail !== visible(detailOf(use, input, String));
  // Taken before masking: two commands that differ only in a credential are not the same.
  const covered = edits && file ? { file } : { tool, input: Object.entries(input).sort() };
  return {
    tool: truncate(visible(tool), 200),
    target: targetOf(file ? { path: file } : input) || inOneLine(detail),
    detail: detail.slice(0, LONGEST_PERMISSION),
    fingerprint: createHash('sha256').update(JSON.stringify(covered)).digest('hex'),
    command: runs && detail === input.command && detail.length <= 2000 ? detail.trim() : undefined,
    file,
    edits: edits || undefined,
    gap: detail.length > LONGEST_PERMISSION ? 'long' : isMasked ? 'masked' : undefined,
  };
}
