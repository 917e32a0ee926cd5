import { closeSync, mkdirSync, openSync, utimesSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';

const WORDS =
  'the basket total is "wrong" when a coupon\napplies twice, so check each line of it été'.split(
    ' ',
  );

/**
 * The most characters that a tool's result has. The usual ones give a result's line a mean of 4.5 KB,
 * where two public sessions have 0.7 and 3.8 KB. The large ones give it 14 KB. Cosmos parses results
 * and ccusage does not, so both are measured.
 */
export const RESULTS = {
  usual: { read: 12_000, shell: 4000 },
  large: { read: 60_000, shell: 20_000 },
};

/** Claude Code's transcripts from a seed. A reply has the fields that version 2.1.358 writes. */
export class TranscriptMaker {
  private state: number;
  private serial = 0;
  private readonly prose: string;

  constructor(
    private readonly brain: string,
    private readonly results = RESULTS.usual,
    seed = 1,
  ) {
    this.state = seed;
    this.prose = Array.from({ length: 80_000 }, () => WORDS[this.below(WORDS.length)]).join(' ');
  }

  /** Fills `folder` with sessions over the last 30 days. One in three boots from the brain. */
  fill(folder: string, { bytes = Infinity, sessions = Infinity, mostTurns = 400 }): void {
    for (let [written, index] = [0, 0]; written < bytes && index < sessions; index++) {
      const id = `${index.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
      const project = `project-${this.below(12)}`;
      const file = join(folder, `-work-${project}`, id);
      const start = Date.now() - 60_000 * (1440 + this.below(41_760));
      const turns = this.skewed(3, mostTurns);
      written += this.write(
        `${file}.jsonl`,
        this.session(id, project, start, turns, index % 3 === 0),
        start,
      );
      if (index % 4 === 0)
        written += this.write(
          join(file, 'subagents', 'agent-a1.jsonl'),
          this.session(id, project, start, this.skewed(3, Math.min(40, mostTurns)), false, true),
          start,
        );
    }
  }

  *session(
    sessionId: string,
    project: string,
    start: number,
    turns: number,
    boots: boolean,
    isSidechain = false,
  ): Generator<object> {
    let time = start;
    const cwd = `/work/${project}`;
    const record = (fields: object, more = {}) => ({
      parentUuid: this.id(),
      isSidechain,
      ...fields,
      uuid: this.id(),
      timestamp: new Date((time += 2000)).toISOString(),
      ...more,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      sessionId,
      version: '2.1.358',
      gitBranch: 'main',
    });
    const says = (content: unknown, more = {}) =>
      record({ type: 'user', message: { role: 'user', content } }, more);

    yield says(boots ? `brain boot mode work/${project}` : this.text(20, 400));
    yield record({
      attachment: { type: 'prompt_snapshot', systemPrompt: [this.text(20_000, 60_000)] },
      type: 'attachment',
    });
    for (let turn = 0; turn < turns; turn++) {
      if (turn % 12 === 11) yield says(this.text(20, 600));
      yield {
        type: 'api-request',
        id: this.id(),
        params: { model: 'claude-opus-4-5', note: this.text(800, 3000) },
      };
      const id = `toolu_${this.id()}`;
      const { name, input, result } = this.tool(
        boots && turn < 6 ? `${this.brain}/agents/agent-${this.below(60)}.md` : undefined,
        cwd,
      );
      const blocks = [
        ...(this.below(3) === 0
          ? [{ type: 'thinking', thinking: this.text(100, 3000), signature: 'Ab9+'.repeat(200) }]
          : []),
        ...(this.below(2) === 0 ? [{ type: 'text', text: this.text(40, 1500) }] : []),
        { type: 'tool_use', id, name, input },
      ];
      const message = {
        id: `msg_${this.id()}`,
        type: 'message',
        role: 'assistant',
        model: 'claude-opus-4-5',
      };
      const cached = this.below(4000);
      const usage = {
        input_tokens: 3,
        cache_creation_input_tokens: cached,
        cache_read_input_tokens: 15_000 + 400 * turn,
        output_tokens: 20 + this.below(900),
        output_tokens_details: { thinking_tokens: 0 },
        server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
        service_tier: 'standard',
        cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: cached },
        inference_geo: '',
        iterations: [],
        speed: 'standard',
        fallback_credit: null,
      };
      const requestId = `req_${this.id()}`;
      const end = { stop_reason: 'tool_use', usage, stop_details: null };
      for (const block of blocks)
        yield record({
          message: { ...message, content: [block], ...end },
          requestId,
          type: 'assistant',
        });
      yield says([{ tool_use_id: id, type: 'tool_result', content: result }], {
        toolUseResult: { stdout: result },
      });
    }
  }

  private tool(agent: string | undefined, cwd: string) {
    const file_path = agent ?? `${cwd}/src/file-${this.below(80)}.ts`;
    const kind = agent ? 0 : this.below(10);
    if (kind < 4)
      return { name: 'Read', input: { file_path }, result: this.text(500, this.results.read) };
    if (kind < 8) {
      const command = kind === 7 ? `sed -n 1,80p ${file_path}` : 'npm test -- --run basket';
      return { name: 'Bash', input: { command }, result: this.text(20, this.results.shell) };
    }
    return {
      name: 'Edit',
      input: { file_path, old_string: this.text(40, 1500), new_string: this.text(40, 3000) },
      result: this.text(100, 1500),
    };
  }

  private write(file: string, records: Iterable<object>, at: number): number {
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(file, 'w');
    let bytes = 0;
    for (const record of records) bytes += writeSync(descriptor, `${JSON.stringify(record)}\n`);
    closeSync(descriptor);
    utimesSync(file, new Date(at), new Date(at));
    return bytes;
  }

  private id(): string {
    return (++this.serial).toString(16).padStart(32, '0');
  }

  private text(least: number, most: number): string {
    const start = this.below(100_000);
    return this.prose.slice(start, start + this.skewed(least, most));
  }

  /** Small values are common and large ones rare, as with real sizes. */
  private skewed(least: number, most: number): number {
    return Math.round(least * (most / least) ** (this.below(1000) / 1000));
  }

  private below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }
}
