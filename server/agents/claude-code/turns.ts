import { joined, say, type Text } from '@/lib/contract/message';
import { failedBy, type AgentEvent, type Ending } from '../agent-program';
import { MCP_SERVER } from '../briefing';
import type { Exit } from '../process/start-process';
import { quoted, readAnswer, replyIn } from '../read-answer';
import { targetOf } from '../tool-use';
import { ANSWER_TOOL } from './prompts';
import type { Assistant, Init, Result, StreamEvent } from './stream';

const SPENT_BUDGET = 'error_max_budget_usd';
const INTERRUPTED = 'error_during_execution';
const GAVE_UP_ANSWERING = 'error_max_structured_output_retries';
const OVERLOADED = [429, 503, 529];
const KEY_SOURCES = ['ANTHROPIC_API_KEY', 'apiKeyHelper'];
/** A subagent that ends starts a new turn at once. If none comes, the last one stands. */
const NEXT_TURN_MS = 5000;

const CAUSES: Record<string, Text> = {
  error_max_turns: say('runner.claude-code-out-of-turns'),
  [SPENT_BUDGET]: say('runner.claude-code-over-budget'),
  authentication_failed: say('runner.claude-code-logged-out'),
};

/** Follows the turns of one process, and tells when the conversation has come to rest. */
export class Turns {
  /** The messages that the model has not got yet: the caller's id of each, by its uuid. */
  readonly unread = new Map<string, number | undefined>();
  isInterrupted = false;
  private hasBegun = false;
  private subagents = 0;
  /** The result of a turn that ended while subagents were still at work. */
  private held?: { result: Result; timer?: NodeJS.Timeout };
  /** What the model last gave as its answer, even if Claude Code found fault with its form. */
  private answer: unknown;
  /** What it has said since its last tool. */
  private words: string[] = [];
  private apiError?: string;
  private limit?: { until?: number };
  private costUsd?: number;
  private tokens?: number;
  private plain = '';

  constructor(
    private readonly resumes: boolean,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  take(event: StreamEvent): void {
    if (event.type === 'plain') {
      this.plain = event.line;
      this.emit({ type: 'progress', text: `${event.line}\n` });
    } else if (event.type === 'assistant') this.takeReply(event);
    else if (event.type === 'user') this.takeReceipt(event.uuid);
    else if (event.type === 'result') this.takeResult(event);
    else if (event.type === 'rate_limit_event') {
      const { status, resetsAt } = event.rate_limit_info;
      this.limit = status === 'rejected' ? { until: resetsAt && resetsAt * 1000 } : undefined;
    } else if (event.subtype === 'init') this.takeInit(event);
    else if (event.subtype === 'api_retry') {
      // In English: it is a line of the worker's own output.
      const text = `API: ${event.error}. Trying again in ${Math.ceil(event.retry_delay_ms / 1000)} s.\n`;
      this.emit({ type: 'progress', text });
    } else
      this.takeSubagents(event.tasks.filter((task) => task.task_type === 'local_agent').length);
  }

  takeExit({ fault, stderr }: Exit): void {
    if (this.held && this.subagents === 0) return this.end(this.endingOf(this.held.result));
    if (this.resumes && !this.hasBegun) return this.end({ kind: 'forgotten' });
    const cause = fault
      ? say('runner.claude-code-stopped', { fault })
      : say('runner.claude-code-no-result');
    this.end(failedBy(joined([cause, quoted(stderr || this.plain)])));
  }

  private end(ending: Ending): void {
    clearTimeout(this.held?.timer);
    this.held = undefined;
    this.emit({ type: 'ended', ending });
  }

  /** Each turn begins with one. */
  private takeInit({ session_id: session, apiKeySource = '', mcp_servers: servers }: Init): void {
    clearTimeout(this.held?.timer);
    this.held = undefined;
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.emit({ type: 'progress', session });
    if (KEY_SOURCES.includes(apiKeySource)) this.emit({ type: 'payer', payer: 'key' });
    const status = servers.find(({ name }) => name === MCP_SERVER)?.status;
    // In English: it is a line of the worker's own output.
    const leftOut = "Claude Code's settings leave out the brain's MCP server.\n";
    if (!status) this.emit({ type: 'progress', text: leftOut });
    else if (status !== 'connected' && status !== 'pending')
      this.end(failedBy(say('runner.brain-unreachable', { status })));
  }

  private takeReceipt(uuid: string): void {
    const id = this.unread.get(uuid);
    if (!this.unread.delete(uuid)) return;
    this.answer = undefined;
    this.words = [];
    if (id !== undefined) this.emit({ type: 'read', id });
  }

  private takeReply({ error, message, parent_tool_use_id: subagent }: Assistant): void {
    if (!subagent) this.apiError = error;
    for (const { type, text, name, input } of message.content) {
      if (type === 'text' && text) {
        this.emit({ type: 'progress', text: `${text}\n` });
        if (!subagent) this.words.push(text);
      } else if (type === 'tool_use' && name) {
        const isAnswer = name === ANSWER_TOOL;
        if (!isAnswer)
          this.emit({
            type: 'progress',
            tool: { name, target: targetOf(input) },
            command: name === 'Bash' ? String(input.command) : undefined,
          });
        if (!subagent) [this.answer, this.words] = [isAnswer ? input : undefined, []];
      }
    }
  }

  /** A command in the background, such as a dev server, holds nothing up. A subagent may still edit. */
  private takeSubagents(count: number): void {
    this.subagents = count;
    const { held } = this;
    if (!held || count > 0) return;
    held.timer ??= setTimeout(() => this.end(this.endingOf(held.result)), NEXT_TURN_MS).unref();
  }

  private takeResult(result: Result): void {
    for (const { tool_name: tool, tool_input: input } of result.permission_denials)
      if (!this.isInterrupted) this.emit({ type: 'denied', call: `${tool} ${targetOf(input)}` });
    // Where this field exists, the total of a resumed conversation includes its earlier attempts.
    const since = result.model_usage_since_last_result;
    this.costUsd = since
      ? Object.values(since).reduce((sum, { costUSD }) => sum + costUSD, this.costUsd ?? 0)
      : (result.total_cost_usd ?? this.costUsd);
    const used = Object.values(result.usage ?? {});
    if (used.length > 0) this.tokens = used.reduce((sum, count) => sum + count, this.tokens ?? 0);
    this.emit({ type: 'progress', costUsd: this.costUsd, tokens: this.tokens });
    this.answer = result.structured_output ?? this.answer;

    const wasInterrupted = this.isInterrupted && result.subtype === INTERRUPTED;
    this.isInterrupted = false;
    const failure = wasInterrupted ? undefined : this.failureIn(result);
    if (failure) this.end(failure);
    else if (this.unread.size > 0) return;
    else if (this.subagents > 0) this.held = { result };
    else this.end(this.endingOf(result));
  }

  private failureIn(result: Result): Ending | undefined {
    const { subtype, is_error: isError, api_error_status: status, errors } = result;
    if ((subtype === 'success' && !isError) || subtype === GAVE_UP_ANSWERING) return undefined;
    if (this.resumes && !this.hasBegun) return { kind: 'forgotten' };
    if (this.limit && this.apiError === 'rate_limit')
      return { kind: 'waits', cause: 'limit', until: this.limit.until };
    if (OVERLOADED.includes(status ?? 0)) return { kind: 'waits', cause: 'overload' };
    const cause =
      CAUSES[subtype] ?? CAUSES[this.apiError ?? ''] ?? say('runner.claude-code-failed');
    const said = quoted(errors.join(' ') || result.result || subtype);
    const outOfBudget = subtype === SPENT_BUDGET;
    return { kind: 'failed', cause: say('runner.it-said', { cause, said }), outOfBudget };
  }

  /** Words alone are never a success: Claude Code reports one whatever the model said. */
  private endingOf({ result }: Result): Ending {
    const said = [...new Set([...this.words, result])];
    // An object with no signal may be a quotation, such as a server's response.
    const written = said.map(readAnswer).findLast((read) => read.kind === 'answered');
    const reply = replyIn(this.answer) ?? written;
    return reply ? { ...reply, kind: 'answered' } : { kind: 'unanswered', words: said.join('\n') };
  }
}
