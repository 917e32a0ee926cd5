import path from 'node:path';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Refusal } from '@/lib/contract/errors';
import type { Principal } from '@/lib/contract/principal';
import { EngineClient } from '@/lib/mcp/engine-client';
import { commandExecutor } from '@/server/ambient/executor/executor';
import type { CommandLine } from '@/server/ambient/executor/split-command';
import { Runner } from '@/server/ambient/runner';
import { openEngine } from '@/server/engine/engine';
import { openRemoteEngine } from '@/server/engine/remote/remote-engine';
import { isWildcard, loopbackNames, urlHost } from '@/server/web/allowed-hosts';
import { staticPages, type Pages } from '@/server/web/static-pages';
import { startWebServer } from '@/server/web/web-server';
import { DEFAULT_HOST, linkUrl } from './addresses';
import { issueAgentKey } from './agent-keys';
import { CredentialStore } from './credential-store';
import { engineAddress } from './engine-address';
import { prepareWorkingCopy, workingCopyPath } from './example-brain';
import { rememberBrain } from './last-brain';
import { packagePath } from './locations';
import { exitAfter } from './shutdown';

export interface ServeOptions {
  engine?: string;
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

const report = (message: string) => console.error(`cosmos: ${message}`);

async function openLocal(folder: string | undefined) {
  const dir = folder === undefined ? await prepareWorkingCopy() : path.resolve(folder);
  const example = dir === workingCopyPath();
  const label = example ? `the example brain, from ${dir}` : dir;
  return { engine: await openEngine({ dir, example }), source: dir, label };
}

function openRemote(text: string, folder: string | undefined) {
  if (folder !== undefined) throw new Refusal('invalid', 'Give a folder or --engine, not both.');
  const { url, key } = engineAddress(text);
  if (url.protocol === 'http:' && !loopbackNames.includes(url.hostname)) {
    report(`The key and the brain travel to ${url.host} unencrypted. Prefer https or a tunnel.`);
  }
  const engine = openRemoteEngine({ url, key, report });
  return { engine, source: url, label: `the engine at ${url.href}` };
}

export async function serve(folder: string | undefined, options: ServeOptions, pages?: Pages) {
  const { engine, source, label } =
    options.engine === undefined ? await openLocal(folder) : openRemote(options.engine, folder);
  const store = new CredentialStore(source);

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
  // A remote brain is run on its own machine.
  const runner =
    source instanceof URL
      ? undefined
      : new Runner({
          engine: new EngineClient(() => connect({ kind: 'runner' })),
          executor: options.executor ? commandExecutor(options.executor, source) : undefined,
          timeoutSeconds: options.executorTimeout,
          report,
        });
  exitAfter(async () => {
    await runner?.stop();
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
Cosmos is serving ${label}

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
