import { statSync } from 'node:fs';
import { contextOf } from '@/lib/base/usage';
import type { Moment, Timeline } from '@/lib/brain/live';
import type { Entry, Identity } from '@/server/transcripts/entry';
import { EntryReader } from '@/server/transcripts/entry-reader';
import { LineCursor } from '@/server/transcripts/line-cursor';
import type { Places } from './places';
import { factsOf, maskedAction, shortened } from './tool-facts';

/** A timeline is read while someone waits for it, so only this much of a file's end is. */
const LAST_BYTES = 48 * 1024 * 1024;
const TEXT_LENGTH = 1200;
// In English: names of tools.
const SUBAGENT_TOOLS = ['Agent', 'Task'];

/** The moments of one transcript file, read on from where it was left. */
export class TimelineReader implements Timeline {
  readonly moments: Moment[] = [];
  readonly context: Timeline['context'] = [];
  readonly partial: boolean;
  private readonly cursor: LineCursor;
  private readonly entries = new EntryReader();
  private readonly unanswered = new Map<Identity, Moment>();
  private at = 0;

  constructor(
    file: string,
    private readonly subagent: string | undefined,
    private readonly places: Places,
  ) {
    this.cursor = new LineCursor(file, Math.max(0, statSync(file).size - LAST_BYTES));
    this.partial = this.cursor.offset > 0;
  }

  catchUp(): this {
    const take = ({ bytes }: { bytes: Buffer }) => {
      const entry = this.entries.read(bytes);
      if (entry) this.add(entry);
    };
    while (this.cursor.step(take));
    return this;
  }

  private add(entry: Entry): void {
    const at = (this.at = entry.at ?? this.at);
    const subagent = this.subagent ?? (entry.sidechain ? 'subagent' : undefined);
    if (entry.kind === 'prompt')
      this.moments.push({ at, kind: 'prompt', text: shortened(entry.text, TEXT_LENGTH) });
    if (entry.kind === 'compaction') this.moments.push({ at, kind: 'compaction', subagent });
    if (entry.kind === 'attached') {
      const paths = [this.places.locate(entry.path, entry.folder)];
      // In English: the name of a tool.
      this.moments.push({ at, kind: 'tool', action: { tool: 'Read', paths }, subagent });
    }
    for (const { id, failed } of entry.kind === 'results' ? entry.results : []) {
      const moment = this.unanswered.get(id);
      if (moment && failed) moment.failed = true;
      this.unanswered.delete(id);
    }
    if (entry.kind !== 'reply') return;

    const tokens = entry.usage && contextOf(entry.usage);
    if (tokens && !subagent && tokens !== this.context.at(-1)?.tokens)
      this.context.push({ at, tokens });
    const said = entry.words?.();
    if (said)
      this.moments.push({
        at,
        kind: 'message',
        text: shortened(said, TEXT_LENGTH),
        subagent,
      });
    for (const use of entry.tools) {
      const action = maskedAction(factsOf(use, entry.folder, this.places).action);
      const moment: Moment = {
        at,
        kind: SUBAGENT_TOOLS.includes(use.name) ? 'subagent' : 'tool',
        action,
        subagent,
      };
      this.moments.push(moment);
      this.unanswered.set(use.id, moment);
    }
  }
}
