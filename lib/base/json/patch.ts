import type { ItemEdit, Patch } from '@/lib/contract/patch';

function withItems(before: unknown[], edits: ItemEdit[]): unknown[] {
  const after: unknown[] = [];
  let next = 0;
  for (const edit of edits) {
    while (next < edit.at) after.push(before[next++]);
    if ('patch' in edit) after.push(applyPatch(before[next++], edit.patch));
    else {
      for (const item of edit.add) after.push(item);
      next += edit.remove;
    }
  }
  return after.concat(before.slice(next));
}

/** Leaves `before` as it is. Each part that the patch does not touch is the same object in both. */
export function applyPatch(before: unknown, patch: Patch): unknown {
  if ('to' in patch) return patch.to;
  if ('items' in patch) return withItems(before as unknown[], patch.items);
  const old = before as Record<string, unknown>;
  const fields = new Map(Object.entries(patch.fields));
  return Object.fromEntries(
    (patch.keys ?? Object.keys(old)).map((key) => {
      const field = fields.get(key);
      return [key, field ? applyPatch(old[key], field) : old[key]];
    }),
  );
}
