import { truncate } from '@/lib/base/text/lines';
import { Refusal, textOfError } from '@/lib/contract/errors';
import { joined, mapText, say, type Text } from '@/lib/contract/message';
import { sentMessages } from '@/lib/contract/stored-messages';
import type { ModelAgenda } from '@/lib/contract/views/distillation';
import type { Action } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import type { LocalModel } from '@/server/ollama/local-model';
import { findTranscripts, type Transcript } from '@/server/transcripts/find-transcripts';
import { mustDeliver } from '../deliver';
import { extractItems, MalformedItems, type Items } from './extract-items';
import { maskedLine } from './masked-line';
import { NoteDraft } from './note-draft';
import { fingerprintOf, isByWorker, readTranscript, titleOf } from './read-transcript';
import { partsOf } from './transcript-parts';

const TITLE_LENGTH = 80;
const PROGRESS_MS = 1000;

interface Options {
  engine: EngineClient;
  ollama: LocalModel;
  job: NonNullable<ModelAgenda['job']>;
  abort: AbortSignal;
  report(message: string): void;
}

/** One job, from the search for transcripts to `distill.finish`. */
export class Distillation {
  private readonly distilled: Map<string, number>;
  private readonly problems: Text[] = [];
  private readonly progress = { doneBytes: 0, totalBytes: 0, transcripts: 0 };
  private current?: string;
  private reported = '';
  private modelLoaded = false;

  constructor(private readonly options: Options) {
    this.distilled = new Map(Object.entries(options.job.distilled));
  }

  /** An aborted job is not finished: if it is still on the agenda, the next start resumes it. */
  async run() {
    const { ollama, job, abort } = this.options;
    await this.distilFolder().catch((error: unknown) => this.problems.unshift(textOfError(error)));
    if (this.modelLoaded) await ollama.unload(job.model);
    if (abort.aborted) return;
    const error = mapText(joined(this.problems), maskedLine);
    await this.send({
      type: 'distill.finish',
      job: job.id,
      error: String(error) || undefined,
      messages: sentMessages([error]),
    });
  }

  private async distilFolder() {
    const { folder } = this.options.job;
    if (!folder) throw new Refusal('unavailable', say('runner.transcripts-not-set'));
    const { transcripts, unreadable } = await findTranscripts(folder);
    this.problems.push(...unreadable.map(cannotRead));
    this.progress.totalBytes = transcripts.reduce((sum, { size }) => sum + size, 0);
    // A runner on standby waits here, before it gives the model any work.
    await this.sendProgress();

    // A refusal means that the job has ended, which the next save or the agenda will say.
    const ticker = setInterval(() => this.sendProgress().catch(() => {}), PROGRESS_MS);
    await this.distilAll(transcripts).finally(() => clearInterval(ticker));
    await this.sendProgress();
  }

  private async distilAll(transcripts: Transcript[]) {
    for (const transcript of transcripts) {
      this.current = maskedLine(transcript.source);
      const before = this.progress.doneBytes;
      await this.distil(transcript).catch((error: unknown) => {
        const { source } = transcript;
        if (error instanceof MalformedItems)
          this.problems.push(
            say('runner.cause-with-detail', { cause: source, detail: error.text }),
          );
        else if (error instanceof Error && 'syscall' in error)
          this.problems.push(cannotRead(source));
        else throw error;
      });
      this.progress.doneBytes = before + transcript.size;
    }
  }

  private async distil({ file, source, size }: Transcript) {
    const { ollama, job, abort, report } = this.options;
    const fingerprint = await fingerprintOf(file, abort);
    if (!fingerprint) return;
    let draft = new NoteDraft(this.distilled.get(fingerprint) ?? 0);
    if (draft.from >= size || (await isByWorker(file, abort))) return;
    const title =
      truncate(maskedLine((await titleOf(file, abort)) ?? ''), TITLE_LENGTH) || undefined;

    const before = this.progress.doneBytes;
    const advance = () => (this.progress.doneBytes = before + Math.min(draft.to, size));
    // In English: it goes to the console.
    const onClipped = () =>
      report(`${source} has a line over 16 MiB. Its long strings were cut short.`);
    const save = async () => {
      const saves = draft.saves();
      draft = new NoteDraft(draft.to);
      for (const range of saves) {
        const origin = { job: job.id, source: maskedLine(source), title, fingerprint };
        await this.send({ type: 'distill.save', ...origin, ...range });
        this.distilled.set(fingerprint, range.to);
      }
    };

    advance();
    let counted = false;
    try {
      for await (const part of partsOf(readTranscript(file, draft.from, abort), onClipped)) {
        const replies: Items[] = [];
        for (const prompt of part.prompts) {
          if (!counted) this.progress.transcripts++;
          counted = this.modelLoaded = true;
          replies.push(await extractItems(ollama, job, prompt, abort));
        }
        draft.add(replies, part.end);
        advance();
        if (draft.isDue) await save();
      }
    } finally {
      // What the model did before a failure or a shutdown is kept.
      await save();
    }
  }

  private async sendProgress() {
    const progress = { ...this.progress, current: this.current };
    if (JSON.stringify(progress) === this.reported) return;
    this.reported = JSON.stringify(progress);
    await this.send({ type: 'distill.progress', job: this.options.job.id, ...progress });
  }

  private send(action: Action) {
    return mustDeliver(this.options.engine, action, this.options.abort);
  }
}

const cannotRead = (source: string) => say('runner.source-unreadable', { source });
