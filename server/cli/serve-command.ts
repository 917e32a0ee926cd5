import path from 'node:path';
import { messageOf, Refusal } from '@/lib/contract/errors';
import type { Principal } from '@/lib/contract/principal';
import { claudeCodePaths } from '@/server/agents/claude-code/paths';
import { findWorkers, programsWith } from '@/server/agents/registry';
import { openEngine } from '@/server/engine/engine';
import { openRemoteEngine } from '@/server/engine/remote/remote-engine';
import { packagePath } from '@/server/installed/package-path';
import { writeRefusal } from '@/server/system/replace-file';
import { isWildcard, loopbackNames, urlHost } from '@/server/web/allowed-hosts';
import { staticPages, type Pages } from '@/server/web/static-pages';
import { startWebServer } from '@/server/web/web-server';
import { DEFAULT_HOST, linkUrl } from './addresses';
import { issueAgentKey } from './agent-keys';
import { connectTo } from './connect-to';
import { connectClaudeCode } from './connect/connect';
import { CredentialStore } from './credential-store';
import { engineAddress } from './engine-address';
import { prepareWorkingCopy, workingCopyPath } from './example-brain';
import { prepareExampleProject } from './example-project';
import { stageExampleSessions } from './example-sessions/stage';
import { stageExampleTrial } from './example-trial';
import { rememberBrain } from './last-brain';
import { homePath } from './locations';
import { manageLinks } from './manage-links';
import { flagsOf, startServices, type ServiceOptions } from './services';
import { checkSetup } from './setup-checks';
import { exitAfter } from './shutdown';

export interface ServeOptions extends ServiceOptions {
  engine?: string;
  port: number;
  host: string;
  publicUrl?: URL;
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

function exampleSessions(dir: string): string | undefined {
  const folder = homePath('example-sessions');
  try {
    return stageExampleSessions(folder, dir);
  } catch (error) {
    report(messageOf(writeRefusal(folder, error)));
    return undefined;
  }
}

async function openLocal(folder: string | undefined, options: ServiceOptions) {
  const programs = programsWith(options.executor || undefined);
  const dir = folder === undefined ? await prepareWorkingCopy(report) : path.resolve(folder);
  const example = dir === workingCopyPath();
  const label = example ? `the example brain, from ${dir}` : dir;
  const engine = await openEngine({
    dir,
    home: homePath(),
    example,
    flags: flagsOf(options, report),
    transcripts: options.transcripts,
    projects: options.project,
    suggested: { transcripts: claudeCodePaths().transcripts, workers: findWorkers(programs) },
    exampleTranscripts: example && !options.transcripts ? exampleSessions(dir) : undefined,
  });
  if (example) {
    try {
      stageExampleTrial(engine.trials);
    } catch (error) {
      report(`The example has no trial: ${messageOf(error)}`);
    }
    await prepareExampleProject(dir, engine.settings).catch((error: unknown) =>
      report(`The example's project has no repository: ${messageOf(error)}`),
    );
  }
  return { engine, source: dir, label, local: { dir, settings: engine.settings, programs } };
}

function openRemote(text: string, folder: string | undefined) {
  if (folder !== undefined) throw new Refusal('invalid', 'Give a folder or --engine, not both.');
  const { url, key } = engineAddress(text);
  if (url.protocol === 'http:' && !loopbackNames.includes(url.hostname)) {
    report(`The key and the brain travel to ${url.host} unencrypted. Prefer https or a tunnel.`);
  }
  const engine = openRemoteEngine({ url, key, report });
  return { engine, source: url, label: `the engine at ${url.href}`, local: undefined };
}

export async function serve(folder: string | undefined, options: ServeOptions, pages?: Pages) {
  const { engine, source, label, local } =
    options.engine === undefined
      ? await openLocal(folder, options)
      : openRemote(options.engine, folder);
  const store = new CredentialStore(source);
  const connect = (principal: Principal) => connectTo(engine, principal);
  const { host, publicUrl } = options;
  const web = await startWebServer({
    host,
    publicUrl,
    port: options.port,
    pages: pages ?? staticPages(packagePath('out')),
    credentials: () => store.current(),
    issueKey: local && ((name) => issueAgentKey(store, name)),
    connectClaudeCode: local && ((request) => connectClaudeCode(store, localUrl, request)),
    checkSetup: local && ((request) => checkSetup(local, request)),
    manageLinks: (request, { name }) => manageLinks(store, url, request, name),
    attach: engine.attach,
    connect,
  });

  const localUrl: string = `http://${isWildcard(host) ? DEFAULT_HOST : urlHost(host)}:${web.port}`;
  const url: string = publicUrl?.origin ?? localUrl;
  // A remote brain is run on its own machine.
  const around = { url, localUrl, connect, report, timeoutSeconds: options.executorTimeout };
  const services = local ? await startServices({ ...local, ...around }) : [];
  exitAfter(async () => {
    await Promise.all(services.map((service) => service.stop()));
    await web.close();
    await engine.close();
  });

  const tokens = await store.prepareToServe(url, report);
  await rememberBrain(store.brain).catch((error: unknown) => report(messageOf(error)));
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
