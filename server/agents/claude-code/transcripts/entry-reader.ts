import { contextOf, sumUsage } from '@/lib/base/usage';
import type { Usage } from '@/lib/contract/usage';
import type { Bill, Entry, Happening } from '@/server/transcripts/entry';
import { DENIED } from '../hooks/asking';
import { parseLine, type Fields } from './parse-line';

const TITLE_KEYS = new Map<unknown, string>([
  ['custom-title', 'customTitle'],
  ['ai-title', 'aiTitle'],
  ['summary', 'summary'],
]);
/** Text that Claude Code itself puts in the person's turn, and commands that they ran with `!`. */
const NOT_TYPED =
  /^\s*(<(local-command-|bash-(input|std)|task-notification|system-reminder|ide_|teammate-message|user-prompt-submit-hook)|Caveat: The messages below)/;
// In English: Claude Code's own words.
const REJECTED = "The user doesn't want to proceed with this tool use.";
/** The steps of a reply that its own totals leave out. */
const UNCOUNTED_STEPS: unknown[] = ['advisor_message', 'compaction'];

// A value of another type than the one expected reads as one that is not there.
const fieldsOf = (value: unknown): Fields => Object(value);
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const countOf = (value: unknown) => (Number.isFinite(value) ? Math.max(0, Number(value)) : 0);

/** A message's content is one text, or blocks of which some are texts. */
function textsIn(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return listOf(content).flatMap(({ type, text }) => (type === 'text' && textOf(text)) || []);
}

function promptIn(texts: string[]): Happening | undefined {
  if (texts[0]?.startsWith('<local-command-std')) return { kind: 'turn-ended' };
  const text = texts
    .filter((each) => !NOT_TYPED.test(each))
    .join('\n')
    .trim();
  if (text.startsWith('[Request interrupted by user'))
    return { kind: 'turn-ended', interrupted: true };
  const command =
    /^<command-(?:name|message)>/.test(text) && /<command-name>([^<]*)/.exec(text)?.[1];
  const typed = command
    ? `${command} ${/<command-args>([^]*?)<\/command-args>/.exec(text)?.[1] ?? ''}`.trim()
    : text;
  return typed ? { kind: 'prompt', text: typed } : undefined;
}

/** What the person said as they denied a tool, in a terminal or from Cosmos. */
function denialIn(result: string): string | undefined {
  if (!result.startsWith(DENIED) && !result.startsWith(REJECTED)) return undefined;
  const [, words = ''] =
    /(?:the user said|They say):\s*([^]*?)(?:\n\nNote: The user's|$)/.exec(result) ?? [];
  return words.trim();
}

function userTurn(record: Fields, content: unknown): Happening | undefined {
  const results = listOf(content)
    .filter(({ type }) => type === 'tool_result')
    .map((block) => {
      const [text, failed] = [textsIn(block.content).join('\n'), block.is_error === true];
      return {
        id: textOf(block.tool_use_id),
        text,
        failed,
        denial: failed ? denialIn(text) : undefined,
      };
    });
  if (results.length > 0) return { kind: 'results', results };
  if (record.isMeta === true || record.isCompactSummary === true) return undefined;
  if (record.isSidechain !== true) return promptIn(textsIn(content));
  const text = textsIn(content).join('\n');
  // In English: Claude Code's own prompt.
  return text === 'Warmup' ? { kind: 'warm-up' } : { kind: 'brief', text };
}

function usageIn(counts: Fields): Usage {
  return {
    input: countOf(counts.input_tokens),
    output: countOf(counts.output_tokens),
    cacheRead: countOf(counts.cache_read_input_tokens),
    cacheWrite: countOf(counts.cache_creation_input_tokens),
  };
}

function replyIn(message: Fields): Happening {
  // Claude Code words its own errors as replies of a model called <synthetic>.
  const fromModel = message.model !== '<synthetic>';
  const counts = fromModel && message.usage ? fieldsOf(message.usage) : undefined;
  const steps = listOf(counts?.iterations);
  const uncounted = steps.filter(({ type }) => UNCOUNTED_STEPS.includes(type));
  const lastRequest = steps.findLast(({ type }) => type === 'message') ?? counts;
  return {
    kind: 'reply',
    id: textOf(message.id),
    model: fromModel ? textOf(message.model) : undefined,
    text: textsIn(message.content).join('\n').trim(),
    tools: listOf(message.content)
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name, input }) => ({
        id: textOf(id),
        // In English: it stands among the names of tools.
        name: textOf(name) ?? 'Tool',
        input: fieldsOf(input),
      })),
    usage: counts && sumUsage([counts, ...uncounted].map(usageIn)),
    contextTokens: lastRequest && contextOf(usageIn(lastRequest)),
    stop: textOf(message.stop_reason),
  };
}

function billIn({ startTime, totalCostUSD, modelUsage }: Fields): Bill {
  const usages = listOf(Object.values(fieldsOf(modelUsage))).map((counts) => ({
    input: countOf(counts.inputTokens),
    output: countOf(counts.outputTokens),
    cacheRead: countOf(counts.cacheReadInputTokens),
    cacheWrite: countOf(counts.cacheCreationInputTokens),
  }));
  return { since: countOf(startTime), usd: countOf(totalCostUSD), usage: sumUsage(usages) };
}

function titleIn(record: Fields): Happening | undefined {
  const key = TITLE_KEYS.get(record.type);
  const text = key && textOf(record[key]);
  const chosen = record.type === 'custom-title';
  return text ? { kind: 'title', text, chosen, ofLine: textOf(record.leafUuid) } : undefined;
}

/** The one reader of Claude Code's transcripts. It takes the lines of one file, in order. */
export class EntryReader {
  /** What was typed in mid-turn and has not been sent yet. */
  private readonly queued: string[] = [];
  private lastAbsorbed: string | undefined;

  /** Undefined for a line that is torn, unknown, or says nothing of the conversation. */
  read(line: Buffer): Entry | undefined {
    const record = parseLine(line);
    const happening = this.happeningIn(record);
    if (!happening) return undefined;
    const { sessionId, requestSessionId = sessionId, gitBranch } = record;
    return Object.assign(happening, {
      line: textOf(record.uuid),
      at: Date.parse(textOf(record.timestamp) ?? '') || undefined,
      session: textOf(sessionId),
      folder: textOf(record.cwd),
      // Claude Code writes HEAD where there is no branch.
      branch: gitBranch === 'HEAD' ? undefined : textOf(gitBranch),
      sidechain: record.isSidechain === true,
      // `/branch` marks every line that it copies, and `--fork-session` only the replies.
      copied: !!record.forkedFrom || requestSessionId !== sessionId,
    });
  }

  private happeningIn(record: Fields): Happening | undefined {
    switch (record.type) {
      case undefined:
      case 'user':
      case 'assistant': {
        const message = fieldsOf(record.message);
        const role = message.role ?? record.type;
        if (role === 'user') return userTurn(record, message.content);
        return role === 'assistant' ? replyIn(message) : undefined;
      }
      case 'attachment':
        return this.attachment(fieldsOf(record.attachment));
      case 'queue-operation':
        return this.queueOperation(record);
      case 'system':
        if (record.subtype === 'compact_boundary') return { kind: 'compaction' };
        return record.subtype === 'turn_duration' || record.subtype === 'local_command'
          ? { kind: 'turn-ended' }
          : undefined;
      case 'cost-state':
        return { kind: 'bill', bill: billIn(record) };
      default:
        return titleIn(record);
    }
  }

  private attachment({ type, prompt, filename, content }: Fields): Happening | undefined {
    if (type === 'queued_command') return this.absorbed(textsIn(prompt));
    if (type !== 'file' || typeof filename !== 'string') return undefined;
    const text = textOf(fieldsOf(fieldsOf(content).file).content) ?? '';
    return { kind: 'attached', path: filename, bytes: Buffer.byteLength(text) };
  }

  /** A queued message is either sent as a turn of its own ("dequeue"), or taken into this one ("remove"). */
  private queueOperation({ operation, content }: Fields): Happening | undefined {
    const texts = textsIn(content);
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
}
