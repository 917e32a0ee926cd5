import {
  INPUT_KEYS,
  type Entry,
  type Happening,
  type ToolResult,
  type ToolUse,
  type Words,
} from './entry';
import { JsonLine, type Value } from './json-line';

const NAMES = [
  ...(['type', 'subtype', 'uuid', 'timestamp', 'sessionId', 'cwd', 'gitBranch'] as const),
  ...(['isSidechain', 'isMeta', 'isCompactSummary', 'forkedFrom'] as const),
  ...(['message', 'id', 'role', 'model', 'stop_reason', 'content', 'text'] as const),
  ...(['usage', 'input_tokens', 'output_tokens'] as const),
  ...(['cache_read_input_tokens', 'cache_creation_input_tokens'] as const),
  ...(['input', 'tool_use_id', 'is_error', ...INPUT_KEYS] as const),
  ...(['attachment', 'prompt', 'filename', 'file', 'operation'] as const),
  ...(['customTitle', 'aiTitle', 'summary', 'totalCostUSD'] as const),
];
type Name = (typeof NAMES)[number];

const TITLE_KEYS = new Map<unknown, Name>([
  ['custom-title', 'customTitle'],
  ['ai-title', 'aiTitle'],
  ['summary', 'summary'],
]);
/** Text that Claude Code itself puts in the person's turn. */
const NOT_TYPED =
  /^\s*(<(local-command-|bash-std|task-notification|system-reminder|ide_|teammate-message|user-prompt-submit-hook)|Caveat: The messages below)/;

/** How the copies of what was sent to the model begin. They are many and long, and say nothing new. */
const REQUEST = [...Buffer.from('{"type":"api-request')];

function promptIn(texts: string[]): Happening | undefined {
  const text = texts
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

function joined(first: Words | undefined, second: Words | undefined): Words | undefined {
  return first && second ? () => `${first()}\n${second()}` : (first ?? second);
}

/** A thread reads one line at a time, so its readers share this. */
let shared: JsonLine<Name> | undefined;

/** The one reader of Claude Code's transcripts. It takes the lines of one file, in order. */
export class EntryReader {
  private readonly json = (shared ??= new JsonLine(NAMES));
  private readonly inputKeys = INPUT_KEYS.map((name) => ({ name, key: this.json.keys[name] }));
  /** What was typed in mid-turn and has not been sent yet. */
  private readonly queued: string[] = [];
  private lastAbsorbed: string | undefined;

  /** Undefined for a line that is torn, unknown, or says nothing of the conversation. */
  read(line: Buffer): Entry | undefined {
    const { json } = this;
    const { keys } = json;
    if (REQUEST.every((byte, at) => line[at] === byte)) return undefined;
    const record = json.scan(line);
    const happening = this.happeningIn(record);
    if (!happening) return undefined;
    // Filled in place: a spread of objects of so many shapes is the slowest step of an index.
    const entry = happening as Entry;
    entry.at = json.time(json.member(record, keys.timestamp)) || undefined;
    entry.sidechain = json.isTrue(json.member(record, keys.isSidechain));
    if (entry.kind === 'results') return entry;
    // A title or a summary has no id of its own, and may name another session.
    if (json.isText(json.member(record, keys.uuid)))
      entry.session = this.textAt(record, keys.sessionId);
    entry.folder = this.textAt(record, keys.cwd);
    const branch = this.textAt(record, keys.gitBranch);
    // Claude Code writes HEAD where there is no branch.
    entry.branch = branch === 'HEAD' ? undefined : branch;
    entry.copied = json.isObject(json.member(record, keys.forkedFrom));
    return entry;
  }

  private happeningIn(record: Value): Happening | undefined {
    const { json } = this;
    const { keys } = json;
    const type = this.textAt(record, keys.type);
    // Other records, such as the requests sent to the model, repeat messages in the same shape.
    if (type === undefined || type === 'user' || type === 'assistant') {
      const message = json.member(record, keys.message);
      const role = this.textAt(message, keys.role) ?? type;
      if (role === 'user') return this.userTurn(record, json.member(message, keys.content));
      return role === 'assistant' ? this.reply(message) : undefined;
    }
    if (type === 'attachment') return this.attachment(json.member(record, keys.attachment));
    if (type === 'queue-operation') return this.queueOperation(record);
    const subtype = type === 'system' && this.textAt(record, keys.subtype);
    if (subtype === 'compact_boundary') return { kind: 'compaction' };
    if (subtype === 'turn_duration' || subtype === 'local_command') return { kind: 'turn-ended' };
    if (type === 'cost-state')
      return { kind: 'cost', usd: this.countAt(record, keys.totalCostUSD) };
    const titleKey = TITLE_KEYS.get(type);
    const title = titleKey && this.textAt(record, keys[titleKey]);
    return title ? { kind: 'title', text: title, chosen: type === 'custom-title' } : undefined;
  }

  private userTurn(record: Value, content: Value): Happening | undefined {
    const { json } = this;
    const { keys } = json;
    const results: ToolResult[] = [];
    for (const block of json.items(content))
      if (this.textAt(block, keys.type) === 'tool_result') results.push(this.result(block));
    if (results.length > 0) return { kind: 'results', results };
    const is = (key: number) => json.isTrue(json.member(record, key));
    if (is(keys.isMeta) || is(keys.isCompactSummary)) return undefined;
    const texts = this.textsIn(content);
    return is(keys.isSidechain) ? { kind: 'brief', text: texts.join('\n') } : promptIn(texts);
  }

  private result(block: Value): ToolResult {
    const { json } = this;
    const { keys } = json;
    const content = json.member(block, keys.content);
    let bytes = json.size(content);
    for (const part of json.items(content)) bytes += json.size(json.member(part, keys.text));
    const failed = json.isTrue(json.member(block, keys.is_error));
    return { id: json.identity(json.member(block, keys.tool_use_id)), bytes, failed };
  }

  private reply(message: Value): Happening {
    const { json } = this;
    const { keys } = json;
    const content = json.member(message, keys.content);
    const tools: ToolUse[] = [];
    let words = json.later(content);
    for (const block of json.items(content)) {
      const type = this.textAt(block, keys.type);
      if (type === 'tool_use') tools.push(this.toolUse(block));
      if (type === 'text') words = joined(words, json.later(json.member(block, keys.text)));
    }
    const model = this.textAt(message, keys.model);
    // Claude Code words its own errors as replies of a model called <synthetic>.
    const fromModel = model !== '<synthetic>';
    const counts = json.member(message, keys.usage);
    const usage = {
      input: this.countAt(counts, keys.input_tokens),
      output: this.countAt(counts, keys.output_tokens),
      cacheRead: this.countAt(counts, keys.cache_read_input_tokens),
      cacheWrite: this.countAt(counts, keys.cache_creation_input_tokens),
    };
    return {
      kind: 'reply',
      id: json.identity(json.member(message, keys.id)),
      model: fromModel ? model : undefined,
      words: words && (() => words().trim()),
      tools,
      usage: fromModel && json.isObject(counts) ? usage : undefined,
      stop: this.textAt(message, keys.stop_reason),
    };
  }

  private toolUse(block: Value): ToolUse {
    const { json } = this;
    const { keys } = json;
    const given = json.member(block, keys.input);
    const input: ToolUse['input'] = {};
    for (const { name, key } of this.inputKeys) {
      const value = json.member(given, key);
      if (value) input[name] = json.whole(value);
    }
    // In English: it stands among the names of tools.
    const name = this.textAt(block, keys.name) ?? 'Tool';
    return { id: json.identity(json.member(block, keys.id)), name, input };
  }

  private attachment(attachment: Value): Happening | undefined {
    const { json } = this;
    const { keys } = json;
    const type = this.textAt(attachment, keys.type);
    if (type === 'queued_command')
      return this.absorbed(this.textsIn(json.member(attachment, keys.prompt)));
    const path = type === 'file' ? this.textAt(attachment, keys.filename) : undefined;
    if (path === undefined) return undefined;
    const file = json.member(json.member(attachment, keys.content), keys.file);
    return {
      kind: 'attached',
      path,
      bytes: Buffer.byteLength(this.textAt(file, keys.content) ?? ''),
    };
  }

  /** A queued message is either sent as a turn of its own ("dequeue"), or taken into this one ("remove"). */
  private queueOperation(record: Value): Happening | undefined {
    const { json } = this;
    const operation = this.textAt(record, json.keys.operation);
    const texts = this.textsIn(json.member(record, json.keys.content));
    if (operation === 'enqueue') {
      this.lastAbsorbed = undefined;
      return void this.queued.push(texts.join('\n'));
    }
    const first = this.queued.splice(0, operation === 'popAll' ? Infinity : 1);
    return operation === 'remove' ? this.absorbed(texts.length > 0 ? texts : first) : undefined;
  }

  /** Some versions record a message of mid-turn twice: in the queue, and as an attachment. */
  private absorbed(texts: string[]): Happening | undefined {
    const prompt = promptIn(texts);
    if (prompt?.kind !== 'prompt' || prompt.text === this.lastAbsorbed) return undefined;
    this.lastAbsorbed = prompt.text;
    return prompt;
  }

  /** A message's content is one text, or blocks of which some are texts. */
  private textsIn(content: Value): string[] {
    const { json } = this;
    if (json.isText(content)) return [json.text(content) ?? ''];
    const texts: string[] = [];
    for (const block of json.items(content))
      if (this.textAt(block, json.keys.type) === 'text')
        texts.push(this.textAt(block, json.keys.text) ?? '');
    return texts;
  }

  private textAt(object: Value, key: number): string | undefined {
    return this.json.text(this.json.member(object, key));
  }

  private countAt(object: Value, key: number): number {
    return this.json.count(this.json.member(object, key));
  }
}
