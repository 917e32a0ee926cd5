import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import type { Role } from '@/lib/contract/setup-routes';
import { isFolder } from '@/server/system/read-file';
import { DEFAULT_URL, linkUrl } from './addresses';
import { CredentialStore, withoutToken, type Link } from './credential-store';
import { engineUrl } from './engine-address';
import { prepareWorkingCopy } from './example-brain';
import { lastBrain } from './last-brain';

export interface LinkOptions {
  brain?: string;
  json?: boolean;
}

async function openStore({ brain }: LinkOptions) {
  const source = brain ?? lastBrain() ?? (await prepareWorkingCopy());
  if (/^https?:\/\//.test(source)) return new CredentialStore(engineUrl(source));
  const dir = path.resolve(source);
  if (!isFolder(dir)) {
    throw new Refusal('not_found', `There is no folder at ${dir}. Name the brain with --brain.`);
  }
  return new CredentialStore(dir);
}

function describeRole({ role, readOnly }: Pick<Link, 'role' | 'readOnly'>) {
  return readOnly ? `${role}, read-only` : role;
}

function print({ json }: LinkOptions, data: object, lines: string[]) {
  console.log(json ? JSON.stringify(data) : lines.join('\n'));
}

export async function createLink(
  name: string,
  options: LinkOptions & { role: Role; readOnly?: boolean },
) {
  const store = await openStore(options);
  const created = await store.create(name, options.role, options.readOnly ?? false);
  const { url = DEFAULT_URL } = store.read();
  const link = created.role === 'agent' ? null : linkUrl(url, created.token);
  const mcp = { url: `${url}/mcp`, key: created.token };
  print(options, { ...created, link, mcp }, [
    `Created "${name}" (${describeRole(created)}) for ${store.brain}`,
    ...(link ? [`  ${link}`] : [`  MCP        ${mcp.url}`, `  Agent key  ${mcp.key}`]),
  ]);
}

export async function listLinks(options: LinkOptions) {
  const store = await openStore(options);
  const links = store.read().links.map(withoutToken);
  const width = Math.max(0, ...links.map(({ name }) => name.length));
  const rows = links.map(
    (link) =>
      `  ${link.name.padEnd(width)}  ${describeRole(link).padEnd(16)}  ${link.createdAt.slice(0, 10)}`,
  );
  print(options, { brain: store.brain, links }, [
    `Links of ${store.brain}`,
    ...(rows.length > 0 ? rows : ['  None yet. Make one with "cosmos link create <name>".']),
  ]);
}

export async function revokeLink(name: string, options: LinkOptions) {
  const store = await openStore(options);
  await store.revoke(name);
  print(options, { revoked: name }, [`Revoked "${name}" for ${store.brain}`]);
}
