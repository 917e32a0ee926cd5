import type { Entry, Happening, ToolResult, ToolUse } from './entry';
import { skim } from './skim';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value ? (value as Fields) : {};
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const countOf = (value: unknown) => (typeof value === 'number' && value > 0 ? value : 0);

const TITLE_KEYS = new Map<unknown, string>([
  ['custom-title', 'customTitle'],
  ['ai-title', 'aiTitle'],
  ['summary', 'summary'],
]);
/** Text that Claude Code itself puts in the person's turn. */
const NOT_TYPED =
  /^\s*(<(local-command-|bash-std|task-notification|system-reminder|ide_|teammate-message|user-prompt-submit-hook)|Caveat: The messages below)/;

function blocksOf(content: unknown): Fields[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.map(fieldsOf) : [];
}

function textsIn(blocks: Fields[]): string[] {
  const texts: string[] = [];
  for (const { type, text } of blocks)
    if (type === 'text' && typeof text === 'string') texts.push(text);
  return texts;
}

/** With its escapes, which is the size that `skim` can tell. */
const writtenBytes = (text: string) => Buffer.byteLength(JSON.stringify(text)) - '""'.length;

function parsed(line: Buffer): Fields {
  try {
    return fieldsOf(JSON.parse(line.toString().trim()));
  } catch {
    return {};
  }
}

function promptIn(blocks: Fields[]): Happening | undefined {
  const text = textsIn(blocks)
    .filter((each) => !NOT_TYPED.test(each))
    .join('\n')
    .trim();
  if (text.startsWith('[Request interrupted by user')) return { kind: 'turn-ended' };
  const command =
    /^<command-(?:name|message)>/.test(text) && /<command-name>([^<]*)/.exec(text)?.[1];
  const typed = command
    ? `${command} ${/<command-args>([^]*?)<\/command-args>/.exec(text)?.[1] ?? ''}`.trim()
    : text;
  return typed ? { kind: 'prompt', text: typed } : undefined;
}

function userTurn(record: Fields, blocks: Fields[]): Happening | undefined {
  const results = blocks
    .filter(({ type }) => type === 'tool_result')
    .map(({ tool_use_id: id, content, is_error }): ToolResult => ({
      id: textOf(id) ?? '',
      bytes: writtenBytes(textsIn(blocksOf(content)).join('')),
      failed: is_error === true,
    }));
  if (results.length > 0) return { kind: 'results', results };
  if (record.isMeta || record.isCompactSummary) return undefined;
  return record.isSidechain
    ? { kind: 'brief', text: textsIn(blocks).join('\n') }
    : promptIn(blocks);
}

function reply(message: Fields, blocks: Fields[]): Happening {
  const counts = fieldsOf(message.usage);
  const usage = {
    input: countOf(counts.input_tokens),
    output: countOf(counts.output_tokens),
    cacheRead: countOf(counts.cache_read_input_tokens),
    cacheWrite: countOf(counts.cache_creation_input_tokens),
  };
  const tools: ToolUse[] = [];
  for (const { type, id, name, input } of blocks)
    if (type === 'tool_use')
      // In English: it stands among the names of tools.
      tools.push({ id: textOf(id) ?? '', name: textOf(name) ?? 'Tool', input: fieldsOf(input) });
  // Claude Code words its own errors as replies of a model called <synthetic>.
  const fromModel = message.model !== '<synthetic>';
  return {
    kind: 'reply',
    id: textOf(message.id),
    model: fromModel ? textOf(message.model) : undefined,
    text: textsIn(blocks).join('\n').trim(),
    tools,
    usage: fromModel && message.usage ? usage : undefined,
    stop: textOf(message.stop_reason),
  };
}

/** The one reader of Claude Code's transcripts. It takes the lines of one file, in order. */
export class EntryReader {
  /** What was typed in mid-turn and has not been sent yet. */
  private readonly queued: string[] = [];
  private lastAbsorbed: string | undefined;

  /** Undefined for a line that is torn, unknown, or says nothing of the conversation. */
  read(line: Buffer): Entry | undefined {
    const skimmed = skim(line);
    return skimmed === 'nothing' ? undefined : (skimmed ?? this.parse(line));
  }

  /** The same as `read`, without its short cuts. */
  parse(line: Buffer): Entry | undefined {
    const record = parsed(line);
    const happening = this.happeningIn(record);
    if (!happening) return undefined;
    // Filled in place: a spread of objects of so many shapes is the slowest step of an index.
    const entry = happening as Entry;
    entry.at = Date.parse(textOf(record.timestamp) ?? '') || undefined;
    entry.sidechain = record.isSidechain === true;
    if (entry.kind === 'results') return entry;
    entry.uuid = textOf(record.uuid);
    entry.session = textOf(record.sessionId);
    entry.folder = textOf(record.cwd);
    // Claude Code writes HEAD where there is no branch.
    entry.branch = record.gitBranch === 'HEAD' ? undefined : textOf(record.gitBranch);
    entry.copied = !!record.forkedFrom;
    return entry;
  }

  private happeningIn(record: Fields): Happening | undefined {
    const { type, subtype } = record;
    const message = fieldsOf(record.message);
    // Other records, such as the requests sent to the model, repeat messages in the same shape.
    const role =
      type === undefined || type === 'user' || type === 'assistant'
        ? (message.role ?? type)
        : undefined;
    if (role === 'user') return userTurn(record, blocksOf(message.content));
    if (role === 'assistant') return reply(message, blocksOf(message.content));
    if (type === 'attachment') return this.attachment(fieldsOf(record.attachment));
    if (type === 'queue-operation') return this.queueOperation(record);
    if (type === 'system' && subtype === 'compact_boundary') return { kind: 'compaction' };
    if (type === 'system' && (subtype === 'turn_duration' || subtype === 'local_command'))
      return { kind: 'turn-ended' };
    if (type === 'cost-state') return { kind: 'cost', usd: countOf(record.totalCostUSD) };
    const titleKey = TITLE_KEYS.get(type);
    const title = titleKey && textOf(record[titleKey]);
    return title ? { kind: 'title', text: title, chosen: type === 'custom-title' } : undefined;
  }

  private attachment({ type, prompt, filename, content }: Fields): Happening | undefined {
    if (type === 'queued_command') return this.absorbed(prompt);
    if (type !== 'file' || typeof filename !== 'string') return undefined;
    const bytes = Buffer.byteLength(textOf(fieldsOf(fieldsOf(content).file).content) ?? '');
    return { kind: 'attached', path: filename, bytes };
  }

  /** A queued message is either sent as a turn of its own ("dequeue"), or taken into this one ("remove"). */
  private queueOperation({ operation, content }: Fields): Happening | undefined {
    if (operation === 'enqueue') {
      this.lastAbsorbed = undefined;
      return void this.queued.push(textOf(content) ?? '');
    }
    const [first] = this.queued.splice(0, operation === 'popAll' ? Infinity : 1);
    return operation === 'remove' ? this.absorbed(content ?? first) : undefined;
  }

  /** Some versions record a message of mid-turn twice: in the queue, and as an attachment. */
  private absorbed(content: unknown): Happening | undefined {
    const prompt = promptIn(blocksOf(content));
    if (prompt?.kind !== 'prompt' || prompt.text === this.lastAbsorbed) return undefined;
    this.lastAbsorbed = prompt.text;
    return prompt;
  }
}
