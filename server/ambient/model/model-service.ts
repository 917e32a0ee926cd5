import { messageOf } from '@/lib/contract/errors';
import { viewUri } from '@/lib/contract/uri';
import type { ModelAgenda } from '@/lib/contract/views/distillation';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { LocalModel, type ModelAddress } from '@/server/ollama/local-model';
import { Rounds } from '@/server/system/rounds';
import { mustDeliver } from '../deliver';
import { Lane, type Work } from '../lane';
import { Distillation } from './distillation';
import { OF_BRIEFING, OF_RECORDS, summarize } from './summarize';

// All in English: it goes to the console.

const RETRY_MS = 30_000;

export interface ModelServiceOptions extends ModelAddress {
  /** Connected as the runner, and closed when the service stops. */
  engine: EngineClient;
  /** Writes the summaries. A distillation job names its own. */
  model: string;
  report(message: string): void;
}

/** Does the work that needs a local model, apart from the runner, so that a slow model holds up no run. */
export function startModelService(options: ModelServiceOptions) {
  const { engine, model, report } = options;
  const ollama = new LocalModel(options);
  const rounds = new Rounds(() => round().catch(onFailure));

  function onFailure(error: unknown) {
    if (!rounds.isStopped) report(`The local model's work was interrupted: ${messageOf(error)}`);
  }

  // A lane each, so that no summary waits for hours of distillation.
  const lane = () => new Lane({ atOnce: 1, restMs: RETRY_MS, onFailure, onFree: rounds.wake });
  const [packets, briefings, jobs] = [lane(), lane(), lane()];

  async function sumUpPacket(
    { task, records }: ModelAgenda['packets'][number],
    abort: AbortSignal,
  ) {
    const texts = records.map(({ text }) => text);
    const outcome = await summarize(ollama, { model, system: OF_RECORDS, texts }, abort);
    const covers = records.map(({ seq }) => seq);
    await mustDeliver(engine, { type: 'task.summarize', task, covers, ...outcome }, abort);
  }

  async function sumUpBriefing({ id, text }: ModelAgenda['briefings'][number], abort: AbortSignal) {
    const outcome = await summarize(ollama, { model, system: OF_BRIEFING, texts: [text] }, abort);
    await mustDeliver(engine, { type: 'briefing.summarize', briefing: id, ...outcome }, abort);
  }

  async function round() {
    const agenda = await engine.read('model-agenda');
    if (rounds.isStopped) return;
    follow(packets, agenda.packets, sumUpPacket);
    follow(briefings, agenda.briefings, sumUpBriefing);
    follow(jobs, agenda.job ? [agenda.job] : [], (job, abort) =>
      new Distillation({ engine, ollama, job, abort, report }).run(),
    );
  }

  const unwatch = engine.watch(viewUri('model-agenda'), rounds.wake);
  return {
    async stop() {
      unwatch();
      await Promise.all([rounds, packets, briefings, jobs].map((each) => each.stop()));
      await engine.close();
    },
  };
}

function follow<Item extends { id: string }>(
  lane: Lane,
  items: Item[],
  perform: (item: Item, abort: AbortSignal) => Promise<void>,
) {
  const listed = new Map<string, Work>(
    items.map((item) => [item.id, (abort) => perform(item, abort)]),
  );
  for (const start of lane.match(listed)) start();
}
