import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { signal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import { keptWords } from '@/lib/access/kept-words';
import type { Brain } from '@/lib/brain/brain';
import { isWorkerPrompt } from '@/lib/contract/worker-prompt';
import { findSessions } from '@/lib/features/live/sessions';
import { followedProgram } from '@/server/agents/followed-program';
import type { Entry } from '@/server/transcripts/entry';
import { LineCursor, type Line } from '@/server/transcripts/line-cursor';
import { TURN_LENGTH } from '../said/said-in-jobs';
import type { About, NewTurn } from '../said/said-rows';
import type { SaidStore } from '../said/said-store';
import { markAt, type FileRecord } from './file-job';
import { Occasions } from './occasions';
import type { SessionRows } from './session-rows';
import { shortened } from './tool-facts';

/** Sessions at work. A message of mid-turn takes several lines, which may come one by one. */
const KEPT_READERS = 50;
const TURNS_AT_ONCE = 200;
const COMMAND_LENGTH = 1000;

interface Reading {
  entries: ReturnType<typeof followedProgram.newReader>;
  occasions: Occasions;
}

/** Keeps the prompts and replies of a folder's sessions. It reads a transcript once that has been counted. */
export class SaidInTranscripts {
  /** While a backlog is read: the share that is done. */
  readonly progress = signal<number | undefined>(0);
  private readonly readers = new LRUCache<string, Reading>({
    max: KEPT_READERS,
  });

  constructor(
    private readonly brain: Brain,
    private readonly store: SaidStore,
    private readonly rows: SessionRows,
    private readonly folder: string,
  ) {}

  /** In the order in which the sessions began, so that what a fork copied stays with its parent. */
  *readBacklog(onFault: (file: string, error: unknown) => void) {
    const files = existsSync(this.folder) ? this.rows.withUnreadWords() : [];
    const total = files.reduce((sum, { left }) => sum + left, 0);
    let done = 0;
    for (const { file, left } of files) {
      this.progress.value = Math.floor((100 * done) / (total || 1)) / 100;
      try {
        yield* this.read(file);
      } catch (error) {
        onFault(file, error);
      }
      done += left;
      yield;
    }
    this.store.start();
  }

  /** Of a transcript that has just changed. */
  *follow(file: string): Generator<void> {
    yield* this.read(file);
    this.store.start();
  }

  private *read(file: string): Generator<void> {
    const record = this.rows.recordOf(file);
    if (!record) return;
    this.foldDigest(record);
    const { session: id, subagent, warmUp, topic } = record.state.digest;
    const known = this.rows.wordsPlaceIn(file);
    // A worker's words are kept with its job.
    if (subagent !== undefined || warmUp || isWorkerPrompt(topic))
      return this.rows.noteWordsRead(file, record);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return this.keep(record, known ? [] : this.turnsOfDigest(record), record);
    // A link could lead out of the folder that the owner named.
    if (!stats.isFile()) return;
    const offset = known && markAt(file, known.offset) === known.mark ? known.offset : 0;
    const { entries, occasions } = (offset > 0 && this.readers.get(file)) || {
      entries: followedProgram.newReader(),
      occasions: new Occasions(),
    };
    this.readers.delete(file);
    const cursor = new LineCursor(file, offset);
    const turns: NewTurn[] = [];
    let at = offset > 0 ? (record.state.digest.lastAt ?? 0) : 0;
    const take = ({ bytes, end }: Line) => {
      const entry = entries.read(bytes);
      at = entry?.at ?? at;
      if (entry && (entry.session ?? id) === id)
        turns.push(...this.turnsIn(entry, at, end, occasions));
    };
    for (let more = true; more; yield) {
      more = cursor.step(take);
      if (more && turns.length < TURNS_AT_ONCE) continue;
      this.keep(record, turns.splice(0), {
        offset: cursor.offset,
        mark: markAt(file, cursor.offset),
      });
    }
    this.readers.set(file, { entries, occasions });
  }

  private keep(
    { file, state }: FileRecord,
    turns: NewTurn[],
    place: Pick<FileRecord, 'offset' | 'mark'>,
  ) {
    const id = state.digest.session;
    const about = this.about(id);
    this.rows.unlessForgotten(id, () => {
      this.store.rows.add({ kind: 'session', id, folder: this.folder }, about, turns);
      this.rows.noteWordsRead(file, place);
    });
  }

  /** Of a transcript that was deleted before its turns were read, the first and last words are left. */
  private turnsOfDigest({ state: { digest } }: FileRecord): NewTurn[] {
    const { session, topic = '', lastMessage = '', lastAt = 0, startedAt = lastAt } = digest;
    return [
      { at: startedAt, speaker: 'person', text: topic, identity: [session, 0].join() },
      { at: lastAt, speaker: 'agent', text: lastMessage, identity: [session, 1].join() },
    ];
  }

  /** The count does not stop to fold the few words that it keeps. */
  private foldDigest(record: FileRecord): void {
    const { digest } = record.state;
    const before = JSON.stringify(digest);
    for (const field of ['title', 'topic', 'lastMessage'] as const)
      digest[field] &&= keptWords(this.brain, digest[field]);
    if (digest.closingQuestion)
      digest.closingQuestion.text = keptWords(this.brain, digest.closingQuestion.text);
    if (JSON.stringify(digest) !== before) this.rows.replace(record);
  }

  private keptOccasion({ command, ...occasion }: NonNullable<NewTurn['occasion']>) {
    const kept = command && keptWords(this.brain, shortened(command, COMMAND_LENGTH));
    return { ...occasion, command: kept };
  }

  private turnsIn(entry: Entry, at: number, end: number, occasions: Occasions): NewTurn[] {
    if (entry.sidechain) return [];
    const denials = occasions.follow(entry);
    if (entry.kind !== 'prompt' && entry.kind !== 'reply')
      return denials.map(({ words, command }, index) => ({
        at,
        speaker: 'person',
        text: keptWords(this.brain, shortened(words, TURN_LENGTH)),
        identity: [entry.line ?? end, entry.at, index].join(),
        occasion: this.keptOccasion({ command, isReaction: true, isDenial: true }),
      }));
    const { kind, text, line } = entry;
    // A bare command, such as /clear, says nothing.
    if (/^(\/[\w:-]+)?$/.test(text)) return [];
    return [
      {
        at,
        speaker: kind === 'prompt' ? 'person' : 'agent',
        text: keptWords(this.brain, shortened(text, TURN_LENGTH)),
        identity: [line, entry.at ?? (line ? '' : end), text].join(),
        occasion: kind === 'prompt' ? this.keptOccasion(occasions.take()) : undefined,
        goesOn: kind === 'reply' && (entry.tools.length > 0 || entry.stop === 'tool_use'),
      },
    ];
  }

  private about(id: string): About {
    const { brain } = this;
    const { title, topic, folder: place = null } = this.rows.digests(id)[0] ?? {};
    const [inRepository] =
      Object.entries(brain.host().settings.projects).find(([, folder]) =>
        path.join(place ?? '', path.sep).startsWith(path.join(folder, path.sep)),
      ) ?? [];
    const project = findSessions(brain, { id })[0]?.project ?? inRepository ?? null;
    const kept = (text?: string) => (text ? keptWords(brain, text) : null);
    return { title: kept(title), topic: kept(topic), project, place, stamp: null };
  }
}
