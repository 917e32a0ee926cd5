import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { Refusal, textOfError } from '@/lib/contract/errors';
import { joined, mapText, say, type Text, type Translatable } from '@/lib/contract/message';
import type { Settings } from '@/lib/contract/settings';
import type { CheckRequest, CheckResult } from '@/lib/contract/setup-routes';
import type { AgentProgram } from '@/server/agents/agent-program';
import { environmentFor } from '@/server/agents/process/environment';
import { findWorkers } from '@/server/agents/registry';
import type { LocalEngine } from '@/server/engine/engine';
import { requireRepository } from '@/server/git/repository';
import { catalogueOf } from '@/server/installed/catalogues';
import { requireFolder } from '@/server/system/require-folder';
import { findTranscripts } from '@/server/transcripts/find-transcripts';
import { telegramApiRoot } from './telegram-settings';

interface Served {
  settings: LocalEngine['settings'];
  programs: AgentProgram[];
}

const VERSION_SECONDS = 15;
const MODEL_SECONDS = 60;

async function checkWorker({ settings, programs }: Served, name?: string): Promise<Text> {
  // It may have been installed or removed since the server started.
  const { suggested } = settings.host.peek();
  settings.suggest(suggested && { ...suggested, workers: findWorkers(programs) });
  const known = programs.filter(({ executable }) => executable);
  const { label = name, executable } =
    known.find((each) => each.name === (name ?? each.name)) ?? {};
  const program = executable && which.sync(executable, { nothrow: true });
  if (!program)
    throw new Refusal(
      'unavailable',
      say('cli.worker-not-found', { label, executable: executable ?? name }),
    );
  const options = {
    timeout: VERSION_SECONDS * 1000,
    killSignal: 'SIGKILL',
    env: environmentFor(''),
  } as const;
  const { stdout } = await promisify(execFile)(program, ['--version'], options).catch(
    ({ killed, code, signal, stderr = '' }: ExecFileException) => {
      const failure = killed
        ? say('cli.version-check-timeout', { program, seconds: VERSION_SECONDS })
        : say('cli.version-check-failed', { program, status: code ?? signal });
      throw new Refusal('unavailable', joined([failure, stderr.trim()]));
    },
  );
  return say('cli.program-answers', { program, stdout: stdout.trim() });
}

async function checkTranscripts(typed: string): Promise<Text> {
  const folder = requireFolder(typed);
  const { transcripts, unreadable } = await findTranscripts(folder);
  const skipped =
    unreadable.length > 0 && say('cli.unreadable-entries', { count: unreadable.length });
  if (transcripts.length === 0) {
    throw new Refusal('unavailable', joined([say('cli.no-transcripts', { folder }), skipped]));
  }
  return joined([say('cli.transcripts-in', { folder, count: transcripts.length }), skipped]);
}

async function checkOllama(asked: Extract<CheckRequest, { what: 'ollama' }>, inForce: Settings) {
  const address = asked.url ?? inForce.ollama;
  const { model = inForce.ollamaModel, embeddingModel = inForce.embeddingModel } = asked;
  if (!address) throw new Refusal('unavailable', say('cli.ollama-address-required'));
  const { LocalModel } = await import('@/server/ollama/local-model');
  const url = new URL(address);
  const ollama = new LocalModel({ url, timeoutSeconds: MODEL_SECONDS });
  const { signal } = new AbortController();
  // In English: the prompt is for the model.
  const prompt = 'Answer with the one word OK.';
  const tries = await Promise.allSettled([
    ollama.ask({ model, prompt, keep_alive: 0 }, signal).then(() => model),
    ollama.embed(embeddingModel, 'query', [prompt], signal).then(() => embeddingModel),
  ]);
  const texts = tries.map((tried) =>
    tried.status === 'fulfilled'
      ? say('cli.answers-at', { model: tried.value, origin: url.origin })
      : textOfError(tried.reason),
  );
  // An Ollama that is down fails both in the same words.
  const told = joined([...new Map(texts.map((text) => [String(text), text])).values()]);
  if (tries.some(({ status }) => status === 'rejected')) throw new Refusal('unavailable', told);
  return told;
}

async function attempt(served: Served, request: CheckRequest): Promise<Text> {
  const inForce = served.settings.host.peek().settings;
  switch (request.what) {
    case 'worker':
      return checkWorker(served, request.name);
    case 'project':
      return say('cli.repository-found', { folder: requireRepository(request.folder) });
    case 'transcripts':
      return checkTranscripts(request.folder);
    case 'ollama':
      return checkOllama(request, inForce);
    case 'telegram': {
      const { token, chatId, language } = { ...inForce.telegram, ...request };
      if (!token || chatId === undefined)
        throw new Refusal('unavailable', say('cli.telegram-details-required'));
      const { checkTelegram } = await import('@/server/ambient/telegram/check-telegram');
      return checkTelegram(token, chatId, telegramApiRoot(), catalogueOf(language));
    }
  }
}

/** What a Test button does: it tries the thing itself, and saves nothing. */
export function checkSetup(
  served: Served,
  request: CheckRequest,
): Promise<Translatable<CheckResult>> {
  const told = (works: boolean, text: Text) => ({
    works,
    message: mapText(text, (each) => truncate(maskText(each), 600)),
  });
  return attempt(served, request).then(
    (found) => told(true, found),
    (error: unknown) => told(false, textOfError(error)),
  );
}
