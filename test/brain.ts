import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { ResourceUpdatedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';
import { parsePrincipal } from '@/lib/contract/principal';
import { viewSchemas } from '@/lib/contract/views';
import { openEngine } from '@/server/engine/engine';
import { smallBrain } from './small-brain';

export const realBrain = process.env.COSMOS_REAL_BRAIN;

/** A temporary brain: a copy of the folder `from`, or the small brain, with `files` on top. */
export function makeBrain(files = {}, from = undefined) {
  const scratch = fs.mkdtempSync(join(tmpdir(), 'cosmos-test-'));
  onTestFinished(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const dir = join(scratch, 'brain');
  const at = (path) => join(dir, path);
  function put(path, content) {
    if (content === null) return fs.rmSync(at(path), { force: true, recursive: true });
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    fs.writeFileSync(at(path), content);
  }
  const filesOf = (root) =>
    fs
      .readdirSync(root, { recursive: true })
      .filter((path) => fs.lstatSync(join(root, path)).isFile());
  if (from) for (const path of filesOf(from)) put(path, fs.readFileSync(join(from, path)));
  for (const [path, content] of Object.entries({ ...(from ? {} : smallBrain), ...files }))
    put(path, content);
  return {
    dir,
    /** Its COSMOS_HOME. */
    home: join(scratch, 'home'),
    at,
    put,
    text: (path) => fs.readFileSync(at(path), 'utf8'),
    bytes: (path) => fs.readFileSync(at(path)),
    exists: (path) => fs.existsSync(at(path)),
    /** A hash of every file, by path. */
    snapshot: () =>
      Object.fromEntries(
        filesOf(dir).map((path) => [
          path,
          createHash('sha1')
            .update(fs.readFileSync(at(path)))
            .digest('hex'),
        ]),
      ),
  };
}

/** A real MCP client, with shorthands. Each view that it reads is checked against the contract. */
export function wrapClient(client) {
  const updates = [];
  client.setNotificationHandler(
    ResourceUpdatedNotificationSchema,
    ({ params }) => void updates.push(params.uri),
  );
  async function read(view) {
    const { contents } = await client.readResource({ uri: `brain://${view}` });
    const [, name, slash] = /^([a-z-]+)(\/?)/.exec(view);
    const key = Object.keys(viewSchemas).find((key) =>
      slash ? key.startsWith(`${name}/`) : key === name,
    );
    const data = JSON.parse(contents[0].text);
    viewSchemas[key].parse(data);
    return data;
  }
  const call = (name, args = {}) => client.callTool({ name, arguments: args });
  const write = async (args) => (await call('brain_write', args)).structuredContent;
  return {
    client,
    updates,
    read,
    call,
    write,
    act: (action, rest = {}) => write({ action, ...rest }),
    /** The view, or the failure that reading it gives. */
    attempt: (view) => read(view).catch((error) => error.data ?? Promise.reject(error)),
    subscribe: (view) => client.subscribeResource({ uri: `brain://${view}` }),
  };
}

export async function startEngine(brain, options = {}) {
  const engine = await openEngine({ dir: brain.dir, home: brain.home, ...options });
  onTestFinished(() => engine.close());
  async function as(who) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await engine.attach(typeof who === 'string' ? parsePrincipal(who) : who, far);
    const client = new Client({ name: 'test', version: '0' });
    await client.connect(near);
    // Listing makes the client check each answer against the tool's output schema.
    await client.listTools();
    return wrapClient(client);
  }
  /** Changes files as another program would, and waits until the engine has seen it. */
  async function change(files) {
    for (const [path, content] of Object.entries(files)) brain.put(path, content);
    await engine.rescan();
  }
  return {
    ...brain,
    engine,
    as,
    change,
    owner: await as('owner'),
    fork: await as('fork:sam'),
    agent: await as('agent'),
  };
}

export function openBrain(files = {}, options = {}) {
  return startEngine(makeBrain(files, options.from), options);
}
