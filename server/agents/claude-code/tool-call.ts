import { createHash } from 'node:crypto';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import type { Permission } from '@/lib/contract/worker';

// All in English: these are the names of Claude Code's tools.

export type ToolInput = Record<string, unknown>;

const EDITORS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
const TARGET_FIELDS = ['command', 'file_path', 'notebook_path', 'url', 'query', 'pattern', 'path'];
/** The model words these anew on each call, and they change nothing of what a command does. */
const BASH_ASIDES = ['description', 'timeout'];
const TARGET_LENGTH = 160;

/** Spells out the characters that would hide or reorder text on a screen. */
function visible(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (character) =>
    character === '\r' ? '\\r' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** What a call is about, masked and in one line. */
export function targetOf(input: ToolInput): string {
  const target = [...TARGET_FIELDS, 'description']
    .map((field) => input[field])
    .find((value) => typeof value === 'string');
  return truncate(
    visible(redact(target ?? ''))
      .replace(/\s+/g, ' ')
      .trim(),
    TARGET_LENGTH,
  );
}

function withSign(sign: string, text: string): string {
  return redact(text).replace(/^/gm, `${sign} `);
}

/** Every field shows: the command or the file as it is, an edit as a diff, and the rest by name. */
function detailOf(tool: string, input: ToolInput): string {
  const signs: Record<string, string> = EDITORS.includes(tool)
    ? { old_string: '-', new_string: '+', content: '+' }
    : {};
  const lead = tool === 'Bash' ? 'command' : EDITORS.includes(tool) ? 'file_path' : undefined;
  return Object.entries(input)
    .sort(([a], [b]) => Number(b === lead) - Number(a === lead))
    .map(([name, value]) => {
      if (typeof value !== 'string') return redact(`${name}: ${JSON.stringify(value, null, 2)}`);
      const sign = Object.hasOwn(signs, name) && signs[name];
      return sign ? withSign(sign, value) : redact(name === lead ? value : `${name}: ${value}`);
    })
    .join('\n');
}

export function permissionFor(tool: string, asked: ToolInput): Permission {
  const input = Object.fromEntries(
    Object.entries(asked).filter(([name]) => tool !== 'Bash' || !BASH_ASIDES.includes(name)),
  );
  const file = EDITORS.includes(tool) && (input.file_path ?? input.notebook_path);
  // Taken before masking: two commands that differ only in a credential are not the same.
  const covered = file ? { file } : { tool, input: Object.entries(input).sort() };
  return {
    tool,
    target: targetOf(input),
    detail: visible(detailOf(tool, input)),
    fingerprint: createHash('sha256').update(JSON.stringify(covered)).digest('hex'),
  };
}
