import { parseJson } from '@/lib/base/json/parse';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import type { ToolAction } from '@/lib/brain/live';
import { QUESTION_TOOL } from '@/lib/contract/question-tool';
import { bootSchema } from '@/lib/contract/views/health';
import { EDITING_TOOLS, type ToolUse } from '@/server/transcripts/entry';
import type { Places } from './places';
import { readShellCommand } from './shell-command';

const BRAIN_TOOL = /^mcp__.+__(brain_\w+)$/;
const WORDS_LENGTH = 200;
/** A credential that starts within the part that is kept ends within this, so it is masked whole. */
const MASKING_MARGIN = 4600;

export interface ToolFacts {
  /** Its `words` are not masked yet. */
  action: ToolAction;
  effect: 'reads' | 'edits' | 'boots' | 'none';
  /** What a shell was given to run. */
  script?: string;
  callsBrain?: boolean;
  type?: string;
  project?: string;
  claim?: string;
}

/** Text from a transcript as it may be kept and shown: masked first, and only then cut short. */
export function shortened(text: string, length: number): string {
  return truncate(redact(text.slice(0, length + MASKING_MARGIN)).trim(), length);
}

/** Only its first line: the rest of a command is often the text of a file. */
export function maskedAction({ tool, paths, words }: ToolAction): ToolAction {
  return { tool, paths, words: words && shortened(words, WORDS_LENGTH).replace(/\n[^]*/, ' …') };
}

const textOf = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);
const stringAt = (fields: unknown, name: string) => textOf(Object(fields)[name]);

/** An id that a command makes up as it runs, such as with $(date), cannot be known from its text. */
const literal = (word: string | undefined) =>
  word && /^[\p{L}\p{N}._-]+$/u.test(word) ? word : undefined;

function brainToolFacts(tool: string, input: ToolUse['input']): ToolFacts {
  // Models often send the action as a string of JSON, which the engine accepts.
  const sent = textOf(input.action);
  const write = sent ? parseJson(sent) : input.action;
  const agent = tool === 'brain_agents' && textOf(input.name);
  const written = tool === 'brain_write' && textOf(input.path);
  const opens = stringAt(write, 'type') === 'claim.open';
  return {
    action: {
      tool,
      paths: agent ? [`agents/${agent.replace(/\.md$/, '')}.md`] : written ? [written] : [],
      words: textOf(input.query) ?? textOf(input.session) ?? stringAt(write, 'type'),
    },
    effect: agent ? 'reads' : written ? 'edits' : tool === 'brain_boot' ? 'boots' : 'none',
    callsBrain: true,
    type: literal(opens ? stringAt(write, 'kind') : textOf(input.session)),
    project: literal(opens ? stringAt(write, 'project') : textOf(input.project)),
    claim: opens ? literal(stringAt(write, 'id')) : undefined,
  };
}

const bootEntrySchema = bootSchema.shape.entries.element;

/**
 * What `brain_boot` loaded, by the entries of its answer. They are picked out one by one, since a
 * transcript may hold only the start of a long answer.
 */
export function loadedByBoot(answer: string): { path: string; tokens: number }[] {
  return (answer.match(/\{"[^{}]*\}/g) ?? []).flatMap((json) => {
    const entry = bootEntrySchema.safeParse(parseJson(json)).data;
    if (!entry || entry.missing) return [];
    return { path: entry.path.replace(/#.*/, ''), tokens: entry.tokens };
  });
}

function shellFacts(command: string, folder: string | undefined, places: Places): ToolFacts {
  const { reads, claim } = readShellCommand(command, folder ?? '/', places.root);
  const paths = reads.map((file) => places.locate(file, folder));
  // In CORTEX 3 a scope is a label, "<type>/<project>".
  const labelled =
    claim?.type && claim.scope?.startsWith(`${claim.type}/`)
      ? claim.scope.split('/')[1]
      : undefined;
  return {
    // In English: the name of a tool.
    action: { tool: 'Bash', paths, words: command },
    effect: paths.length > 0 ? 'reads' : 'none',
    script: command,
    callsBrain: claim !== undefined && command.includes(places.root),
    type: literal(claim?.type),
    project: literal(claim?.project ?? labelled),
    claim: literal(claim?.id),
  };
}

function questionsIn({ questions }: ToolUse['input']): string | undefined {
  const asked: unknown[] = Array.isArray(questions) ? questions : [];
  return asked.flatMap((each) => stringAt(each, 'question') ?? []).join(' ') || undefined;
}

function wordsIn({ description, pattern, query, url, skill }: ToolUse['input']) {
  return textOf(description) ?? textOf(pattern) ?? textOf(query) ?? textOf(url) ?? textOf(skill);
}

/** What one use of a tool means for the brain. */
export function factsOf(
  { name, input }: Omit<ToolUse, 'id'>,
  folder: string | undefined,
  places: Places,
): ToolFacts {
  const brainTool = BRAIN_TOOL.exec(name)?.[1];
  if (brainTool) return brainToolFacts(brainTool, input);
  if (name === 'Bash') return shellFacts(textOf(input.command) ?? '', folder, places);
  const file = textOf(input.file_path) ?? textOf(input.notebook_path);
  const words = name === QUESTION_TOOL ? questionsIn(input) : wordsIn(input);
  return {
    action: { tool: name, paths: file ? [places.locate(file, folder)] : [], words },
    effect: name === 'Read' ? 'reads' : EDITING_TOOLS.includes(name) ? 'edits' : 'none',
  };
}
