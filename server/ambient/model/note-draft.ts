import { extractSchema, type Extract } from '@/lib/contract/actions/proactive';
import type { Items } from './extract-items';

/** Saving this often bounds what a cancel or a crash loses, without a write for each prompt. */
const PROMPTS_PER_SAVE = 8;
const LONGEST_UNSAVED_MS = 60_000;
/** Keeps a save within what one action may hold. */
const MOST_ITEMS_OF_KIND = 500;

/** What the model found in a range of a transcript, until it is saved. */
export class NoteDraft {
  to: number;
  private readonly found = new Map<Extract, Set<string>>();
  private readonly startedAt = Date.now();
  private prompts = 0;

  constructor(readonly from: number) {
    this.to = from;
  }

  add(replies: Items[], end: number) {
    for (const kind of extractSchema.options) {
      const lines = replies.flatMap((reply) => reply[kind] ?? []);
      if (lines.length > 0)
        this.found.set(kind, new Set([...(this.found.get(kind) ?? []), ...lines]));
    }
    this.prompts += replies.length;
    this.to = end;
  }

  get isDue(): boolean {
    return this.prompts >= PROMPTS_PER_SAVE || Date.now() - this.startedAt >= LONGEST_UNSAVED_MS;
  }

  /** One save, or several when there are too many items: then each but the last takes one byte. */
  saves(): { from: number; to: number; items: Items }[] {
    if (this.to === this.from) return [];
    const lists = [...this.found].map(([kind, lines]) => [kind, [...lines]] as const);
    const longest = Math.max(1, ...lists.map(([, lines]) => lines.length));
    const count = Math.ceil(longest / MOST_ITEMS_OF_KIND);
    return Array.from({ length: count }, (_, index) => {
      const first = index * MOST_ITEMS_OF_KIND;
      const share = lists.map(([kind, lines]) => [
        kind,
        lines.slice(first, first + MOST_ITEMS_OF_KIND),
      ]);
      const from = this.from + index;
      return {
        from,
        to: index === count - 1 ? this.to : from + 1,
        items: Object.fromEntries(share),
      };
    });
  }
}
