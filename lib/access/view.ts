import { isTimeZone } from '@/lib/base/time';
import type { Agent } from '@/lib/brain/agent';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { normalizePath } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import type { Run } from '@/lib/brain/runs/run';
import { runById } from '@/lib/brain/runs/runs';
import type { Page } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import { Catalogue, say, type Translatable } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { Action, WriteResult } from '@/lib/contract/write';
import { isKernelFileTo, notFound } from './policy';
import type { Reader } from './viewer';
import { wholeOf } from './whole';

export interface ViewRequest extends Reader {
  /** What stands in the URI for the template's placeholder. */
  id: string;
  query: URLSearchParams;
  /** The language in which the viewer will read the answer. */
  catalogue: Catalogue;
  /** What a dry run of the action would answer this viewer. */
  rehearse(action: Action): Translatable<WriteResult>;
}

const MAX_LIMIT = 5000;

export function wholeNumber(query: URLSearchParams, name: string, fallback: number): number {
  const text = query.get(name);
  if (text === null) return fallback;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw invalid('access.whole-number-expected', { name });
}

export function pageOf(query: URLSearchParams, total: number, defaultLimit = 100): Page {
  const limit = Math.min(wholeNumber(query, 'limit', defaultLimit), MAX_LIMIT);
  return { offset: wholeNumber(query, 'offset', 0), limit, total };
}

/** For a list that is costly to count. `find` gives its first `most` items, so counting stops past the page. */
export function uncountedPage<T>(
  query: URLSearchParams,
  find: (most: number) => T[],
  defaultLimit = 100,
) {
  const { offset, limit } = pageOf(query, 0, defaultLimit);
  const most = Math.max(offset + limit, defaultLimit) + 1;
  const found = find(most);
  const page = { offset, limit, total: Math.min(found.length, most), exact: found.length < most };
  return { items: onPage(found, page), page };
}

export function onPage<T>(
  items: { slice(from: number, to: number): T[] },
  { offset, limit }: Page,
): T[] {
  return items.slice(offset, offset + limit);
}

/** A file of the brain that the viewer sees. Hidden and missing give the same refusal, but for the owner's kernel. */
export function requireFile({ brain, viewer }: Reader, rawPath: string): BrainFile {
  const path = normalizePath(rawPath) ?? '';
  const file = brain.file(path);
  if (file) return file;
  if (!isKernelFileTo(brain, viewer, path) || !wholeOf(brain).file(path)) throw notFound('file');
  throw new Refusal('not_found', say('access.kernel-read-refused'));
}

export function requireAgent({ brain }: Reader, name: string): Agent {
  const agent = rosterOf(brain).find(name);
  if (!agent) throw notFound('agent');
  return agent;
}

/** The viewer's `?timeZone=`. Undefined stands for the server's. */
export function timeZoneOf(query: ViewRequest['query']): string | undefined {
  const timeZone = query.get('timeZone') || undefined;
  if (!timeZone || isTimeZone(timeZone)) return timeZone;
  throw invalid('access.time-zone-invalid');
}

export function requireRun(brain: Brain, id: string): Run {
  const run = runById(brain, id);
  if (!run) throw notFound('run');
  return run;
}
