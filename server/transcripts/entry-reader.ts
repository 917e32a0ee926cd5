import type { Entry, Happening, ToolResult, ToolUse } from './entry';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value ? (value as Fields) : {};
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const countOf = (value: unknown) => (typeof value === 'number' && value > 0 ? value : 0);

/** Enough of a line to hold its type, in every version seen. */
const HEAD_BYTES = 700;
/** Most of a transcript's bytes are in records that say nothing of the conversation. */
const UNWANTED =
  /^\{"type":"(?:api-request|file-history|progress|call-started)|"attachment":\{"type":"(?!queued_command"|file")/;
const RESULT_HEAD = /"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([^"]+)"/;
const RESULT_FRAME_BYTES = ',"type":"tool_result","content":""'.length;
const TAIL_BYTES = 300;
const MESSAGE_END = Buffer.from('}]},"');
const ANOTHER_RESULT = Buffer.from('_use_id":"');
const FAILED = /"is_error":true/;
const TIME = /"timestamp":"([^"]+)"/;
/** Text that Claude Code itself puts in the person's turn. */
const NOT_TYPED =
  /^\s*(<(local-command-|bash-std|task-notification|system-reminder|ide_|teammate-message|user-prompt-submit-hook)|Caveat: The messages below)/;

function blocksOf(content: unknown): Fields[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.map(fieldsOf) : [];
}

function textsIn(blocks: Fields[]): string[] {
  return blocks.flatMap(({ type, text }) => (type === 'text' ? (textOf(text) ?? []) : []));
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
      bytes: Buffer.byteLength(textsIn(blocksOf(content)).join('')),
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
  const tools = blocks
    .filter(({ type }) => type === 'tool_use')
    .map(({ id, name, input }): ToolUse => ({
      id: textOf(id) ?? '',
      name: textOf(name) ?? 'Tool',
      input: fieldsOf(input),
    }));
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
    const head = line.toString('latin1', 0, HEAD_BYTES);
    if (UNWANTED.test(head)) return undefined;
    const result = this.toolResult(line, head);
    if (result) return result;

    let record: Fields;
    try {
      record = fieldsOf(JSON.parse(line.toString().trim()));
    } catch {
      return undefined;
    }
    const happening = this.happeningIn(record);
    if (!happening) return undefined;
    // Filled in place: a spread of objects of so many shapes is the slowest step of an index.
    const entry = happening as Entry;
    entry.at = Date.parse(textOf(record.timestamp) ?? '') || undefined;
    entry.uuid = textOf(record.uuid);
    entry.session = textOf(record.sessionId);
    entry.folder = textOf(record.cwd);
    // Claude Code writes HEAD where there is no branch.
    entry.branch = record.gitBranch === 'HEAD' ? undefined : textOf(record.gitBranch);
    entry.sidechain = record.isSidechain === true;
    entry.copied = !!record.forkedFrom;
    return entry;
  }

  /**
   * Reads a tool's result without parsing it. A quote inside a JSON string is escaped, so these
   * searches can only find real keys.
   */
  private toolResult(line: Buffer, head: string): Entry | undefined {
    const match = RESULT_HEAD.exec(head);
    const end = match?.[1] ? line.indexOf(MESSAGE_END, match.index) : -1;
    if (!match?.[1] || end === -1) return undefined;
    const start = match.index + match[0].length;
    if (line.subarray(start, end).includes(ANOTHER_RESULT)) return undefined;
    const tail = line.toString('latin1', end - 20, end + TAIL_BYTES);
    return {
      kind: 'results',
      results: [
        {
          id: match[1],
          bytes: Math.max(0, end - start - RESULT_FRAME_BYTES),
          failed: FAILED.test(tail) || FAILED.test(head),
        },
      ],
      at: Date.parse((TIME.exec(tail) ?? TIME.exec(head))?.[1] ?? '') || undefined,
      sidechain: head.includes('"isSidechain":true'),
    };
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
    const title = textOf(
      record.customTitle ?? record.aiTitle ?? (type === 'summary' && record.summary),
    );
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
