import { diffArrays } from 'diff';
import type { ItemEdit, Patch } from '@/lib/contract/patch';

/** Aligning two arrays costs the square of this. Past it, items are compared by their place. */
const MOST_EDITS = 400;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Whether two parsed values would be written as the same JSON. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(b);
  let at = 0;
  for (const key in a) if (key !== keys[at++] || !isSame(a[key], b[key])) return false;
  return at === keys.length;
}

/** Items that take the place of others are patched one for one, and the rest come or go. */
function replaceItems(at: number, old: unknown[], fresh: unknown[]): ItemEdit[] {
  const paired = Math.min(old.length, fresh.length);
  const edits = fresh.slice(0, paired).flatMap((item, index): ItemEdit[] => {
    const patch = diffJson(old[index], item);
    return patch ? [{ at: at + index, patch }] : [];
  });
  if (old.length === fresh.length) return edits;
  return [...edits, { at: at + paired, remove: old.length - paired, add: fresh.slice(paired) }];
}

function diffItems(before: unknown[], after: unknown[]): Patch | undefined {
  const runs = diffArrays(before, after, { comparator: isSame, maxEditLength: MOST_EDITS }) ?? [
    { added: false, removed: true, value: before },
    { added: true, removed: false, value: after },
  ];
  const edits: ItemEdit[] = [];
  let at = 0;
  let old: unknown[] = [];
  let fresh: unknown[] = [];
  for (const { added, removed, value } of [...runs, { added: false, removed: false, value: [] }]) {
    if (added) fresh = fresh.concat(value);
    else if (removed) old = old.concat(value);
    else {
      for (const edit of replaceItems(at, old, fresh)) edits.push(edit);
      at += old.length + value.length;
      [old, fresh] = [[], []];
    }
  }
  return edits.length > 0 ? { items: edits } : undefined;
}

function diffFields(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
): Patch | undefined {
  const keys = Object.keys(after);
  const changed = keys.flatMap((key) => {
    const patch = diffJson(Object.hasOwn(before, key) ? before[key] : undefined, after[key]);
    return patch ? [[key, patch] as const] : [];
  });
  const fields = Object.fromEntries(changed);
  if (!isSame(Object.keys(before), keys)) return { fields, keys };
  return changed.length > 0 ? { fields } : undefined;
}

/** The patch from one parsed JSON value to another, or nothing when they are the same. */
export function diffJson(before: unknown, after: unknown): Patch | undefined {
  if (Array.isArray(before) && Array.isArray(after)) return diffItems(before, after);
  if (!isObject(before) || !isObject(after)) return before === after ? undefined : { to: after };
  return diffFields(before, after);
}
