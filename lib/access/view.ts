import type { Agent } from '@/lib/brain/agent';
import type { BrainFile } from '@/lib/brain/brain';
import { normalizePath } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import type { Page } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import type { Action, WriteResult } from '@/lib/contract/write';
import { notFound } from './policy';
import type { Reader } from './viewer';

export interface ViewRequest extends Reader {
  /** What stands in the URI for the template's placeholder. */
  id: string;
  query: URLSearchParams;
  /** What a dry run of the action would answer this viewer. */
  rehearse(action: Action): WriteResult;
}

const MAX_LIMIT = 5000;

export function wholeNumber(query: URLSearchParams, name: string, fallback: number): number {
  const text = query.get(name);
  if (text === null) return fallback;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Refusal('invalid', `"${name}" must be a whole number.`);
}

export function pageOf(query: URLSearchParams, total: number, defaultLimit = 100): Page {
  const limit = Math.min(wholeNumber(query, 'limit', defaultLimit), MAX_LIMIT);
  return { offset: wholeNumber(query, 'offset', 0), limit, total };
}

export function onPage<T>(
  items: { slice(from: number, to: number): T[] },
  { offset, limit }: Page,
): T[] {
  return items.slice(offset, offset + limit);
}

/** A file of the brain that the viewer sees. Hidden and missing give the same refusal. */
export function requireFile({ brain }: Reader, path: string): BrainFile {
  const file = brain.file(normalizePath(path) ?? '');
  if (!file) throw notFound('file');
  return file;
}

export function requireAgent({ brain }: Reader, name: string): Agent {
  const agent = rosterOf(brain).find(name);
  if (!agent) throw notFound('agent');
  return agent;
}
