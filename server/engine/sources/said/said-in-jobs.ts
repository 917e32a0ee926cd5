import { computed } from '@preact/signals-core';
import { keptWords } from '@/lib/access/kept-words';
import { isHostsTurn, jobDenials, jobTurns, reviewersWords } from '@/lib/access/records/job-turns';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import type { Brain } from '@/lib/brain/brain';
import type { Run } from '@/lib/brain/runs/run';
import { runById } from '@/lib/brain/runs/runs';
import type { NewTurn, SaidRows } from './said-rows';

/** Longer than a model's message. What is cut is a file that was pasted into a prompt. */
export const TURN_LENGTH = 100_000;

/** Keeps the turns of jobs, whichever program did them. */
export class SaidInJobs {
  /** The jobs whose log has moved on since they were stored, oldest first. */
  readonly behind = computed(() => {
    const jobs = [...this.rows.all.value.rows.values()].filter(({ kind }) => kind === 'run');
    const stamps = new Map(jobs.map(({ id, stamp }) => [id, stamp]));
    return this.stamped.value.filter(({ id, stamp }) => stamps.get(id) !== stamp);
  });
  private readonly stamped = computed(() => {
    // In English: this is SQL.
    const sql = 'SELECT id, endedAt FROM runs WHERE todo IS NOT NULL ORDER BY startedAt';
    return this.brain
      .select<{ id: string; endedAt: number | null }>('runs', sql)
      .map(({ id, endedAt }) => ({
        id,
        stamp: String(endedAt ?? runById(this.brain, id)?.events.length),
      }));
  });

  constructor(
    private readonly brain: Brain,
    private readonly rows: SaidRows,
  ) {}

  storeUntil(deadline: number): void {
    const { brain } = this;
    for (const { id, stamp } of this.behind.peek()) {
      const run = runById(brain, id);
      const turns = run ? this.turnsOf(run) : [];
      const about = { title: null, topic: null, place: null, project: run?.project ?? null, stamp };
      this.rows.add({ kind: 'run', id, folder: '' }, about, turns);
      if (performance.now() > deadline) return;
    }
  }

  private turnsOf(run: Run): NewTurn[] {
    const { brain } = this;
    const kept = (text: string) => keptWords(brain, truncate(redact(text).trim(), TURN_LENGTH));
    const turns = jobTurns(brain, run);
    if (turns.length === 0) return [];
    const othersWords = kept(reviewersWords(brain, run));
    return [
      ...turns.map((turn) => ({
        ...turn,
        identity: [run.id, turn.at, turn.text].join(),
        text: kept(turn.text),
        occasion:
          turn.speaker === 'person' && isHostsTurn(run, turn.turn)
            ? { isReaction: turn.turn > 0, othersWords }
            : undefined,
      })),
      ...jobDenials(run).map(({ turn, at, words, command }) => ({
        ...{ turn, at, speaker: 'person' as const, text: kept(words) },
        identity: [run.id, at, turn].join(),
        occasion: { isReaction: true, isDenial: true, command: command && kept(command) },
      })),
    ];
  }
}
