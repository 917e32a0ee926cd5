import { stripVTControlCharacters } from 'node:util';
import { redact, redactInPlace } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { NO_OUTPUT, SHOWN_CHARACTERS, SHOWN_TOOLS, type Output } from '@/lib/contract/work';
import type { Progress } from '@/server/agents/agent-program';

const PACE_MS = 250;
/** More than the longest credential is kept above what shows, so that none loses its heading. */
const KEPT_CHARACTERS = SHOWN_CHARACTERS + 20_000;

const shortened = (text: string, length: number) => truncate(redact(text), length);

/** The last word may be half a credential, which cannot be told from other text yet. */
function withoutLastWord(text: string): string {
  let end = text.length;
  while (end > 0 && /\S/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Gathers a worker's progress, and sends the end of it a few times a second. */
export class LiveOutput {
  private text = '';
  private facts = NO_OUTPUT;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly send: (output: Output) => unknown) {}

  show({ text = '', tool, costUsd, session }: Progress): void {
    if (this.closed) return;
    const added = stripVTControlCharacters(text).replace(/\r\n?/g, '\n');
    this.text = (this.text + added).slice(-KEPT_CHARACTERS);
    const { facts } = this;
    const used = tool
      ? [{ name: shortened(tool.name, 100), target: shortened(tool.target, 400) }]
      : [];
    this.facts = {
      ...facts,
      tools: [...facts.tools, ...used].slice(-SHOWN_TOOLS),
      toolCount: facts.toolCount + used.length,
      costUsd: costUsd ?? facts.costUsd,
      session: session ?? facts.session,
    };
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.send(this.current);
    }, PACE_MS);
  }

  get current(): Output {
    const from = Math.max(0, this.text.length - SHOWN_CHARACTERS);
    const masked = redactInPlace(withoutLastWord(this.text), from).slice(-SHOWN_CHARACTERS);
    // A line that has lost its start is dropped, unless it is the only one.
    const text = from > 0 ? masked.replace(/^.*\n(?!$)/, '') : masked;
    return { ...this.facts, text };
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }
}
