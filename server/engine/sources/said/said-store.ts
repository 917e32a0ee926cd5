import { setTimeout as sleep } from 'node:timers/promises';
import { computed, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import { proposalIdOfTopic } from '@/lib/brain/proposals/corrected-rule';
import { hasProposal } from '@/lib/brain/proposals/proposal-kind';
import type { Said } from '@/lib/brain/said';
import { Refusal } from '@/lib/contract/errors';
import { toRefusal } from '@/server/system/faults';
import { backgroundTurn, Pending } from '../../pending';
import type { SourceContext } from '../source';
import { CorrectionRows } from './correction-rows';
import { SaidInJobs } from './said-in-jobs';
import { SaidRows } from './said-rows';
import { SaidWords } from './said-words';

/** How long the indexing goes on before the server's other work has its turn. */
const SPELL_MS = 10;
/** A page waits this long for new turns to be indexed. A backlog shows its progress instead. */
const PAGE_PATIENCE_MS = 120;
/** The scribe holds the write lock while it waits. */
const SCAN_PATIENCE_MS = 2000;
const PROGRESS_STEPS = 50;

/** What was said in sessions and jobs: its rows in the archive, and its words in the index. */
export class SaidStore {
  readonly rows: SaidRows;
  readonly words: SaidWords;
  readonly said: Said;
  private readonly jobs: SaidInJobs;
  private work: { done: Promise<void>; since: number } | undefined;
  private readonly failure = signal<Refusal | undefined>(undefined);
  private awaitedSince: number | undefined;
  private closed = false;

  constructor(
    { store, brain }: SourceContext,
    folder: ReadonlySignal<string | null>,
    /** While transcripts are being read for their words: the share that is done. */
    private readonly reading: () => number | undefined,
    /** Whether a transcript has changed and is not read yet. */
    private readonly isFollowing: () => boolean,
  ) {
    const corrections = new CorrectionRows(store.archive, (topic) =>
      untracked(() => hasProposal(brain, proposalIdOfTopic(topic))),
    );
    const rows = (this.rows = new SaidRows(store.archive, corrections));
    this.words = new SaidWords(store.index, rows, store.archive);
    this.jobs = new SaidInJobs(brain, rows);
    const shown = computed(() => {
      const kept = [...rows.all.value.rows.values()].filter(
        (each) => each.passages > 0 && (each.kind === 'run' || each.folder === folder.value),
      );
      return new Map(kept.map((each) => [each.document, each]));
    });
    this.said = {
      rows: this.words.rows,
      corrections: {
        // Until the backlog is read, a topic's clearest sentence may be still to come.
        topics: (least) => (reading() === undefined ? corrections.topics(least) : []),
        of: (topic) => corrections.of(topic, folder.value),
        catchUp: () => this.awaitTurns(),
      },
      catchUp: (patienceMs) => this.catchUp(patienceMs),
      conversations: () => shown.value,
      turns: (document) => rows.turnsFrom(document, 0),
      passage: (document, number) => rows.passage(document, number),
      passagesBetween: (document, from, to) => rows.passagesBetween(document, from, to),
    };
  }

  /** Stores and indexes, in the background, what is new. */
  start() {
    if (this.closed || !this.isBehind()) return undefined;
    return (this.work ??= { since: performance.now(), done: this.keepUp() });
  }

  close(): void {
    this.closed = true;
  }

  private isBehind(): boolean {
    const { behind, gone } = this.words.difference.value;
    return behind.length + gone.length + this.jobs.behind.value.length > 0;
  }

  private awaitTurns(): void {
    const hasJobs = !this.failure.value && this.jobs.behind.value.length > 0 && !!this.start();
    const isBusy = hasJobs || this.isFollowing() || this.reading() !== undefined;
    this.awaitedSince ??= performance.now();
    if (isBusy && performance.now() - this.awaitedSince < SCAN_PATIENCE_MS)
      throw new Pending(sleep(SPELL_MS));
    this.awaitedSince = undefined;
  }

  private catchUp(patienceMs: number): number | undefined {
    // On a full disk, search goes on with what there is, and the server tries again by itself.
    const work = this.failure.value ? undefined : this.start();
    const reading = this.reading();
    if (!work && reading === undefined) return undefined;
    const isPatient = !Number.isFinite(patienceMs) && reading === undefined;
    if (work && isPatient) throw new Pending(work.done);
    const left = (work?.since ?? -Infinity) + PAGE_PATIENCE_MS - performance.now();
    if (work && left > 0)
      throw new Pending(Promise.race([work.done, sleep(left, undefined, { ref: false })]));
    const share = (reading ?? 1) * (work ? this.words.difference.value.share : 1);
    return Math.floor(share * PROGRESS_STEPS) / PROGRESS_STEPS;
  }

  private async keepUp(): Promise<void> {
    let failure: Refusal | undefined;
    try {
      for (await backgroundTurn(); !this.closed && this.isBehind(); await backgroundTurn()) {
        const deadline = performance.now() + SPELL_MS;
        const { behind, gone } = this.words.difference.peek();
        if (gone.length > 0) this.words.removeGone();
        else if (behind.length > 0) this.words.addUntil(deadline);
        else this.jobs.storeUntil(deadline);
      }
    } catch (error) {
      failure = toRefusal(error);
    }
    this.work = undefined;
    this.failure.value = failure;
  }
}
