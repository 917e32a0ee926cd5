import path from 'node:path';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Principal } from '@/lib/contract/principal';
import { EngineClient } from '@/lib/mcp/engine-client';
import { commandExecutor } from '@/server/ambient/executor/executor';
import type { CommandLine } from '@/server/ambient/executor/split-command';
import { Runner } from '@/server/ambient/runner';
import { openEngine } from '@/server/engine/engine';
import { isWildcard, loopbackNames, urlHost } from '@/server/web/allowed-hosts';
import { staticPages, type Pages } from '@/server/web/static-pages';
import { startWebServer } from '@/server/web/web-server';
import { DEFAULT_HOST, linkUrl } from './addresses';
import { issueAgentKey } from './agent-keys';
import { CredentialStore } from './credential-store';
import { prepareWorkingCopy, workingCopyPath } from './example-brain';
import { rememberBrain } from './last-brain';
import { packagePath } from './locations';
import { exitAfter } from './shutdown';

export interface ServeOptions {
  port: number;
  host: string;
  publicUrl?: URL;
  executor?: CommandLine | false;
  executorTimeout: number;
  open: boolean;
  json?: boolean;
}

async function openBrowser(link: string) {
  try {
    const { default: open } = await import('open');
    await open(link);
  } catch {
    console.error('No browser could be opened. Open the owner link yourself.');
  }
}

export async function serve(folder: string | undefined, options: ServeOptions, pages?: Pages) {
  const dir = folder === undefined ? await prepareWorkingCopy() : path.resolve(folder);
  const example = dir === workingCopyPath();
  const engine = await openEngine({ dir, example });
  const store = new CredentialStore(dir);

  async function connect(principal: Principal) {
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
    await engine.attach(principal, serverEnd);
    return clientEnd;
  }

  const { host, publicUrl } = options;
  const web = await startWebServer({
    host,
    publicUrl,
    port: options.port,
    pages: pages ?? staticPages(packagePath('out')),
    credentials: () => store.current(),
    issueKey: (name) => issueAgentKey(store, name),
    attach: (principal, transport) => engine.attach(principal, transport),
    connect,
  });
  const runner = new Runner({
    engine: new EngineClient(() => connect({ kind: 'runner' })),
    executor: options.executor ? commandExecutor(options.executor, dir) : undefined,
    timeoutSeconds: options.executorTimeout,
    report: (message) => console.error(`cosmos: ${message}`),
  });
  exitAfter(async () => {
    await runner.stop();
    await web.close();
    await engine.close();
  });

  const localUrl = `http://${isWildcard(host) ? DEFAULT_HOST : urlHost(host)}:${web.port}`;
  const url = publicUrl?.origin ?? localUrl;
  const tokens = await store.prepareToServe(url);
  await rememberBrain(store.brain);
  const links = { owner: linkUrl(url, tokens.owner), fork: linkUrl(url, tokens.fork) };
  const mcp = { url: `${url}/mcp`, key: tokens.agent };

  if (options.json) {
    console.log(JSON.stringify({ url, links, mcp }));
  } else {
    console.log(`
Cosmos is serving ${example ? `the example brain, from ${dir}` : dir}

  Owner      ${links.owner}
  Fork       ${links.fork}
  MCP        ${mcp.url}
  Agent key  ${mcp.key}
${publicUrl ? `  Listening  ${localUrl}\n` : ''}
A link is a password: share the fork link only. Ctrl-C stops the server.`);
  }
  if (!loopbackNames.includes(urlHost(host)) && publicUrl?.protocol !== 'https:') {
    console.error(`Other machines can reach port ${web.port}, and its traffic is not encrypted.`);
  }
  if (options.open) await openBrowser(links.owner);
}
