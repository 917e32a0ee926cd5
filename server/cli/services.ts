import path from 'node:path';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Principal } from '@/lib/contract/principal';
import type { Services } from '@/lib/contract/services';
import { EngineClient } from '@/lib/mcp/engine-client';

import type { CommandLine } from '@/server/ambient/executor/split-command';
import { WorkTrees } from '@/server/ambient/place/work-trees';
import { Runner } from '@/server/ambient/runner';
import { copyFolder } from '@/server/engine/copy-folder';
import { locate } from '@/server/engine/index/live-brain';
import { executorFor } from './claude-code-worker';
import { homePath } from './locations';
import { telegramSettings, telegramStore } from './telegram-settings';

export interface ServiceOptions {
  executor?: CommandLine | false;
  executorTimeout: number;
  ollama?: URL | false;
  ollamaModel: string;
  transcripts?: string;
  project?: Record<string, string>;
}

interface Surroundings {
  dir: string;
  /** Where people open Cosmos. */
  url: string;
  /** Where this machine reaches it. */
  localUrl: string;
  connect(principal: Principal): Promise<Transport>;
  report(message: string): void;
}

export function servicesOf({ ollama, transcripts }: ServiceOptions): Services {
  return { ollama: !!ollama, transcripts: !!transcripts, telegram: !!telegramSettings() };
}

/** Starts what runs beside a local brain. Each is an MCP client, loaded only if it is turned on. */
export async function startServices(
  options: ServiceOptions,
  { dir, url, localUrl, connect, report }: Surroundings,
) {
  const client = (principal: Principal) => new EngineClient(() => connect(principal));
  const services: { stop(): Promise<void> }[] = [
    new Runner({
      engine: client({ kind: 'runner' }),
      executor: options.executor ? executorFor(options.executor, dir, localUrl) : undefined,
      workTrees: new WorkTrees(
        path.join(copyFolder(homePath(), locate(dir)), 'work-trees'),
        report,
      ),
      timeoutSeconds: options.executorTimeout,
      report,
    }),
  ];
  if (options.ollama) {
    const { startModelService } = await import('@/server/ambient/model/model-service');
    const { ollama, ollamaModel: model } = options;
    const engine = client({ kind: 'runner' });
    services.push(startModelService({ engine, url: ollama, model, report }));
  }
  const telegram = telegramSettings(report);
  if (telegram) {
    const { Telegram } = await import('@/server/ambient/telegram/telegram');
    const engine = client({ kind: 'owner', viaTelegram: true });
    services.push(
      new Telegram({
        ...telegram,
        engine,
        url,
        store: telegramStore(dir, telegram.chatId),
        report,
      }),
    );
  }
  return services;
}
