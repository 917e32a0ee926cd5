import { statSync } from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError } from 'commander';
import { messageOf } from '@/lib/contract/errors';
import { parsePrincipal, type Principal } from '@/lib/contract/principal';
import { projectNameSchema } from '@/lib/contract/settings';
import { splitCommand, type CommandLine } from '@/server/agents/process/command-line';
import { requireRepository } from '@/server/git/repository';

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Use a number from 0 to 65535.');
}

export function parseHost(text: string): string {
  // Node takes an empty host to mean every interface, which an unset variable must not cause.
  if (!/^\S+$/.test(text)) throw new InvalidArgumentError('Use an address, such as 127.0.0.1.');
  return text.replace(/^\[(.*)\]$/, '$1');
}

export function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InvalidArgumentError('Use an origin with no path, such as https://cosmos.example.');
}

/** An empty value means no executor, which lets a flag overrule the environment. */
export function parseExecutor(text: string): CommandLine | false {
  try {
    return text.trim() !== '' && splitCommand(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

export function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError('Use a number of seconds above 0, up to 86400.');
}

export function parseAs(text: string): Principal {
  const principal = parsePrincipal(text);
  if (principal) return principal;
  throw new InvalidArgumentError('Use owner, agent, agent:<name>, fork or fork:<name>.');
}

/** An empty value, as from a variable that is set to nothing, leaves the service off. */
export function parseServiceUrl(text: string): URL | false {
  if (!text.trim()) return false;
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('Give an address such as http://127.0.0.1:11434.');
}

export function parseFolder(text: string): string {
  if (statSync(text, { throwIfNoEntry: false })?.isDirectory()) return path.resolve(text);
  throw new InvalidArgumentError('There is no such folder.');
}

export function parseProject(text: string, earlier: Record<string, string> = {}) {
  const [, name, folder] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !folder) throw new InvalidArgumentError('Use NAME=DIR, such as shop=~/code/shop.');
  const problem = projectNameSchema.safeParse(name).error?.issues[0];
  if (problem) throw new InvalidArgumentError(String(problem.message));
  try {
    return { ...earlier, [name]: requireRepository(folder) };
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
