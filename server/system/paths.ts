import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { attempt } from './faults';

const MOST_LINKS = 40;

/** A path with its leading `~` spelled out, as a shell would. */
export const expandHome = (named: string) => named.replace(/^~(?=$|[/\\])/, () => homedir());

/** Where a write lands, even through a link to a file or a folder that does not exist yet. */
export function followLinks(file: string, links = 0): string {
  const real = attempt(() => realpathSync.native(file));
  if (real || path.dirname(file) === file) return real ?? file;
  const folder = followLinks(path.dirname(file), links);
  const link = links < MOST_LINKS && attempt(() => readlinkSync(file));
  return link
    ? followLinks(path.resolve(folder, link), links + 1)
    : path.join(folder, path.basename(file));
}

/** By their names alone. A folder is inside itself. */
export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** With no link in it, and with forward slashes on every system. */
export const withoutLinks = (file: string) => realpathSync.native(file).replaceAll('\\', '/');
