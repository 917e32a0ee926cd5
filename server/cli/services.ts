import path from 'node:path';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '@/lib/contract/errors';
import type { Catalogue } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { isQuestionKey } from '@/lib/contract/question-key';
import { workerNamesOf, type Settings } from '@/lib/contract/settings';
import { EngineClient } from '@/lib/mcp/engine-client';
import type { AgentProgram } from '@/server/agents/agent-program';
import type { CommandLine } from '@/server/agents/process/command-line';
import { programFor } from '@/server/agents/registry';
import { programWorker } from '@/server/ambient/attempt/program-worker';
import { WorkTrees } from '@/server/ambient/place/work-trees';
import { Runner } from '@/server/ambient/runner';
import { copyFolder } from '@/server/engine/copy-folder';
import type { LocalEngine } from '@/server/engine/engine';
import { locate } from '@/server/engine/live-brain';
import { catalogueOf } from '@/server/installed/catalogues';
import { issueAgentKey } from './agent-keys';
import { CredentialStore } from './credential-store';
import { homePath, stdioOf } from './locations';
import { serveCopy } from './serve-copy';
import { ServiceSlot, type Service } from './service-slot';
import { telegramApiRoot, telegramStore, telegramVariables } from './telegram-settings';

export interface ServiceOptions {
  executor?: CommandLine | false;
  executorTimeout: number;
  ollama?: URL | false;
  ollamaModel?: string;
  transcripts?: string;
  project?: Record<string, string>;
}

interface Surroundings {
  dir: string;
  settings: LocalEngine['settings'];
  programs: AgentProgram[];
  timeoutSeconds: number;
  /** Where people open Cosmos. */
  url: string;
  /** Where this machine reaches it. */
  localUrl: string;
  connect(principal: Principal): Promise<Transport>;
  report(message: string): void;
}

/** The settings that the command line and the environment fix. False, from an empty flag, is off. */
export function flagsOf(
  { executor, ollama, ollamaModel }: ServiceOptions,
  report: Surroundings['report'],
): Partial<Settings> {
  return {
    worker: executor === false ? null : executor && programFor(executor).name,
    ollama: ollama === false ? null : ollama?.href,
    ollamaModel,
    telegram: telegramVariables(report),
  };
}

/**
 * Runs what belongs beside a local brain, and keeps it in step with the settings. Each service is
 * an MCP client, loaded only once it is turned on.
 */
export async function startServices(around: Surroundings): Promise<Service[]> {
  const { dir, settings, programs, timeoutSeconds, url, localUrl, connect, report } = around;
  const client = (principal: Principal, catalogue?: Catalogue) =>
    new EngineClient(() => connect(principal), catalogue);
  const onFailure = (name: string) => (error: unknown) =>
    report(`${name} could not be started or stopped: ${messageOf(error)}`);

  const home = copyFolder(homePath(), locate(dir));
  const credentials = new CredentialStore(dir);
  const revoke = async (isMeant: (name: string) => boolean) => {
    for (const { principal } of credentials.current())
      if (principal.name && isMeant(principal.name))
        await credentials.revoke(principal.name).catch((error) => report(messageOf(error)));
  };
  // A server that was killed in the middle of a question has left its key.
  await revoke(isQuestionKey);
  const served = {
    revoke: (key: string) => revoke((name) => name === key),
    folder: dir,
    stdio: stdioOf(dir, homePath()),
    // Asked for each task, since a key can be revoked.
    mcp: async (name: string, readOnly: boolean) => ({
      url: `${localUrl}/mcp`,
      key: (await issueAgentKey(credentials, name, readOnly)).key,
    }),
  };
  const workers = programs.map(
    (program) => [program.name, programWorker(program, home, served)] as const,
  );
  const runner = new Runner({
    engine: client({ kind: 'runner' }),
    workTrees: new WorkTrees(path.join(home, 'work-trees'), report),
    trials: {
      programs,
      folder: path.join(home, 'trial'),
      brainFolder: dir,
      serveCopy,
      timeoutSeconds,
    },
    timeoutSeconds,
    report,
  });
  const model = new ServiceSlot(async (config: { address: string; model: string }) => {
    const { startModelService } = await import('@/server/ambient/model/model-service');
    const engine = client({ kind: 'runner' });
    return startModelService({ engine, url: new URL(config.address), model: config.model, report });
  }, onFailure('The local model'));
  const bot = new ServiceSlot(async (config: NonNullable<Settings['telegram']>) => {
    const { Telegram } = await import('@/server/ambient/telegram/telegram');
    const catalogue = catalogueOf(config.language);
    const engine = client({ kind: 'owner', viaTelegram: true }, catalogue);
    const store = telegramStore(dir, config.chatId);
    return new Telegram({
      ...config,
      apiRoot: telegramApiRoot(),
      engine,
      catalogue,
      url,
      store,
      report,
    });
  }, onFailure('Telegram'));

  let applied: Promise<unknown> | undefined;
  const unfollow = settings.host.subscribe((now) => {
    const { ollama, ollamaModel, telegram } = now.settings;
    runner.useWorkers(new Map(workers.filter(([name]) => workerNamesOf(now).includes(name))));
    applied = Promise.all([
      model.follow(ollama ? { address: ollama, model: ollamaModel } : null),
      bot.follow(telegram),
    ]);
  });
  await applied;
  return [{ stop: async () => unfollow() }, runner, model, bot];
}
