import path from 'node:path';
import { localDay, MINUTE } from '@/lib/base/time';
import { addUsage, contextOf, NO_USAGE } from '@/lib/base/usage';
import type { ToolAction, TranscriptDigest } from '@/lib/brain/live';
import { stem } from '@/lib/brain/paths';
import { ASKING_TOOLS } from '@/lib/contract/question-tool';
import type { Usage } from '@/lib/contract/usage';
import { BOOT_LINE } from '@/server/transcripts/boot-line';
import type { Entry, Identity, ToolResult, ToolUse, Words } from '@/server/transcripts/entry';
import type { Places } from './places';
import { factsOf, maskedAction, shortened, type ToolFacts } from './tool-facts';

const BYTES_PER_TOKEN = 3;
/** Subagents that share a file interleave their replies, but never more than this many. */
const RECENT_REPLIES = 12;
const OPEN_TOOLS = 40;
/** Of files outside the brain. Those in it are all kept. */
const MOST_OTHER_FILES = 300;
const TOPIC_LENGTH = 160;
const MESSAGE_LENGTH = 400;

/** A digest, with what is needed to go on from where its file ends. It is stored as JSON. */
export interface DigestState {
  digest: TranscriptDigest;
  replies: { id: number; day: string; usage: Usage }[];
  /** Tools that have not answered yet. */
  open: (Pick<ToolFacts, 'effect' | 'claim'> & { id: Identity; paths: string[] })[];
  /** While the session boots: the context before it began. `grew` once it has read more since the last request. */
  boot?: { from?: number; grew: boolean };
  titleChosen?: boolean;
}

/** A subagent's file is `agent-<id>.jsonl`, beside its session's file or in `<session>/subagents/`. */
export function emptyState(source: string): DigestState {
  const subagent = /(?:^|\/)agent-([^/]+)\.jsonl$/.exec(source)?.[1];
  const session = /([^/]+)\/subagents\//.exec(source)?.[1] ?? stem(source);
  const digest: TranscriptDigest = {
    session,
    subagent,
    turn: 'closed',
    usage: {},
    contextTokens: 0,
    inBrain: false,
    reads: {},
    edits: {},
  };
  return { digest, replies: [], open: [] };
}

/** Sums up a transcript, entry by entry. */
export class Digester {
  /** Where the session's shell is now. The digest keeps where it began. */
  private folder: string | undefined;
  private day = { from: 0, name: '' };
  /** Masking costs too much to do for every message, so these are masked only when they are the last. */
  private unmasked: { message?: Words; action?: ToolAction } = {};

  /** How many files the digest has of each kind. */
  private readonly kept: Record<'reads' | 'edits', number>;

  /** It changes `state` in place. */
  constructor(
    private readonly state: DigestState,
    private readonly places: Places,
  ) {
    const { reads, edits } = state.digest;
    // With no prototype, V8 keeps them as tables, and makes no new class for each path.
    state.digest.reads = Object.assign(Object.create(null), reads);
    state.digest.edits = Object.assign(Object.create(null), edits);
    this.kept = { reads: Object.keys(reads).length, edits: Object.keys(edits).length };
  }

  /** The state so far. The digester is not to be used afterwards. */
  finish(): DigestState {
    const { message, action } = this.unmasked;
    const said = message?.();
    if (said) this.state.digest.lastMessage = shortened(said, MESSAGE_LENGTH);
    if (action) this.state.digest.lastAction = maskedAction(action);
    return this.state;
  }

  add(entry: Entry): void {
    const { digest } = this.state;
    this.place(entry);
    // In early versions a subagent wrote into its session's file. Its tokens and files count, its turns do not.
    const own = !entry.sidechain || digest.subagent !== undefined;
    if (entry.kind === 'reply') this.reply(entry, own);
    else if (entry.kind === 'results') entry.results.forEach((result) => this.result(result, own));
    else if (entry.kind === 'attached')
      this.read(this.places.locate(entry.path, digest.folder), entry.bytes);
    else if (!own) return;
    else if (entry.kind === 'prompt' || entry.kind === 'brief') this.prompt(entry.text);
    else if (entry.kind === 'turn-ended') digest.turn = 'closed';
    else if (entry.kind === 'compaction') this.state.boot = undefined;
    else if (entry.kind === 'cost') Object.assign(digest, { costUsd: entry.usd, turn: 'left' });
    else if (entry.chosen || !this.state.titleChosen) {
      digest.title = shortened(entry.text, TOPIC_LENGTH);
      this.state.titleChosen = entry.chosen;
    }
  }

  private place({ session, folder, branch, at, copied }: Entry): void {
    const { digest } = this.state;
    if (session && session !== digest.session) {
      // Early versions resumed a session by copying it into a new file, where it must not count again.
      if (!digest.subagent) Object.assign(digest, { usage: {}, startedAt: undefined });
      digest.session = session;
    }
    digest.folder ??= folder;
    if (folder && folder !== this.folder) {
      this.folder = folder;
      digest.inBrain ||= this.places.isInBrain(folder);
    }
    if (branch) digest.branch = branch;
    if (at && !copied) digest.startedAt ??= at;
    if (at) digest.lastAt = Math.max(at, digest.lastAt ?? 0);
  }

  private prompt(text: string): void {
    const { digest } = this.state;
    const [line = '', type, project] = BOOT_LINE.exec(text) ?? [];
    if (line) this.beginBoot();
    else this.state.boot = undefined;
    digest.type = type?.toLowerCase() ?? digest.type;
    digest.project = project ?? digest.project;
    const asked = text.slice(line.length);
    // A bare command, such as /clear, starts no turn and says nothing of the work.
    if (/^\/[\w:-]+$/.test(text) && !line) return;
    if (asked) digest.topic ??= shortened(asked, TOPIC_LENGTH).replace(/\s+/g, ' ');
    digest.turn = 'open';
  }

  private beginBoot(): void {
    if (this.state.digest.bootTokens === undefined) this.state.boot ??= { grew: false };
  }

  private reply(entry: Extract<Entry, { kind: 'reply' }>, own: boolean): void {
    const { digest } = this.state;
    const { usage, tools, stop, words } = entry;
    if (usage && !entry.copied) this.count(entry.id, usage, entry.at ?? digest.lastAt ?? 0);
    if (own) {
      if (usage) this.measure(contextOf(usage));
      digest.model = entry.model ?? digest.model;
      if (words) this.unmasked.message = words;
      // Some versions give no reason to stop, and then words with no tool end a turn.
      const ends = tools.length === 0 && (stop ? stop !== 'tool_use' : words !== undefined);
      digest.turn = tools.some(({ name }) => ASKING_TOOLS.includes(name))
        ? 'asking'
        : ends
          ? 'closed'
          : 'open';
    }
    for (const use of tools) this.use(use, own);
  }

  /** Each reply counts once, by its last line. */
  private count(id: Identity, usage: Usage, at: number): void {
    const { digest, replies } = this.state;
    const earlier = id === undefined ? undefined : replies.findLast((each) => each.id === id);
    const day = earlier?.day ?? this.dayOf(at);
    digest.usage[day] = addUsage(
      addUsage(digest.usage[day] ?? NO_USAGE, usage),
      earlier?.usage ?? NO_USAGE,
      -1,
    );
    if (earlier) earlier.usage = usage;
    else if (id !== undefined && replies.push({ id, day, usage }) > RECENT_REPLIES) replies.shift();
  }

  /** Every time zone's midnight falls on a quarter of an hour. */
  private dayOf(at: number): string {
    const from = at - (at % (15 * MINUTE));
    if (from !== this.day.from || !this.day.name) this.day = { from, name: localDay(at) };
    return this.day.name;
  }

  private measure(context: number): void {
    const { digest, boot } = this.state;
    digest.contextTokens = context;
    if (!boot) return;
    boot.from ??= context;
    if (boot.grew) digest.bootTokens = Math.max(0, context - boot.from);
    boot.grew = false;
  }

  private use(use: ToolUse, own: boolean): void {
    const { digest, open } = this.state;
    const { action, effect, callsBrain, boots, type, project, claim } = factsOf(
      use,
      this.folder ?? digest.folder,
      this.places,
    );
    if (callsBrain) digest.inBrain = true;
    if (boots) {
      this.beginBoot();
      if (this.state.boot)
        this.state.boot = { from: this.state.boot.from ?? digest.contextTokens, grew: true };
    }
    digest.type = (boots ? type : undefined) ?? digest.type ?? type;
    digest.project ??= project;
    if (own) this.unmasked.action = action;
    if (effect === 'edits') this.state.boot = undefined;
    if (effect === 'none' && !claim) return;
    if (open.push({ id: use.id, effect, claim, paths: action.paths }) > OPEN_TOOLS) open.shift();
  }

  /** A read, an edit or a claim counts only once its tool has succeeded. */
  private result({ id, bytes, failed }: ToolResult, own: boolean): void {
    const { digest, open } = this.state;
    if (own) digest.turn = 'open';
    const index = open.findIndex((each) => each.id === id);
    const use = index === -1 ? undefined : open[index];
    if (!use) return;
    open.splice(index, 1);
    // `cat a b` fails if b is missing, but has printed a.
    const paths = failed
      ? use.paths.filter((file) => use.paths.length > 1 && this.places.sizeOf(file) > 0)
      : use.paths;
    if (!failed) digest.claim = use.claim ?? digest.claim;
    const file = paths[0];
    if (file === undefined) return;
    if (use.effect === 'edits') this.edit(file);
    else if (paths.length > 1) this.readTogether(paths, bytes);
    else this.read(file, bytes);
  }

  private edit(file: string): void {
    const { edits } = this.state.digest;
    if (this.admits('edits', file)) edits[file] = (edits[file] ?? 0) + 1;
  }

  /** One command printed them all, and each has a share by its size. */
  private readTogether(paths: string[], bytes: number): void {
    const sizes = paths.map((file) => this.places.sizeOf(file) + 1);
    const whole = sizes.reduce((sum, size) => sum + size, 0);
    paths.forEach((file, index) => this.read(file, (bytes * (sizes[index] ?? 0)) / whole));
  }

  private read(file: string, bytes: number): void {
    const { digest, boot } = this.state;
    if (!this.admits('reads', file)) return;
    const read = (digest.reads[file] ??= { count: 0, tokens: 0, lastAt: 0, inBoot: false });
    read.count++;
    read.tokens = Math.max(read.tokens, Math.round(bytes / BYTES_PER_TOKEN));
    read.lastAt = digest.lastAt ?? 0;
    read.inBoot ||= !!boot;
    if (boot && !path.isAbsolute(file)) boot.grew = true;
  }

  /** Whether the digest has room for this file. */
  private admits(kind: 'reads' | 'edits', file: string): boolean {
    const { digest } = this.state;
    if (Object.hasOwn(digest[kind], file)) return true;
    const isOutside = path.isAbsolute(file);
    digest.inBrain ||= !isOutside;
    if (isOutside ? this.kept[kind] >= MOST_OTHER_FILES : file in Object.prototype) return false;
    this.kept[kind]++;
    return true;
  }
}
