import { splitScope } from '@/lib/brain/claims';
import { idNamesHidden, isHiddenName } from './names';
import type { Viewpoint } from './viewer';

/** The fields, at any depth, that say whose a record is and what it touches. Others are prose. */
interface RecordKind {
  /** Their values are agents or paths. */
  names: RegExp;
  /** Their values are ids, which may hold an agent's name. */
  ids?: RegExp;
}

const KINDS = {
  /** A workflow's step, or a route. */
  step: { names: /^(step|agents?|spawn|scope|files|from|to)$/i },
  claim: { names: /^(agent|scope|files|type|kind|opened_by)$/i, ids: /^(sess_id|id)$/i },
  lock: { names: /^(file|filepath|holder)$/i, ids: /^holder$/i },
  signal: { names: /^(from|to)_sess$/i, ids: /^(sig_id|(from|to)_sess)$/i },
} satisfies Record<string, RecordKind>;

/** `a.md, b.md` and `a.md b.md` are two paths, but in `audit the shop` no word is a name. */
function namesIn(value: string): string[] {
  const listed = splitScope(value);
  return [
    ...listed,
    ...listed.flatMap((name) =>
      name.split(/\s+/).filter((word) => word !== name && /[/.]/.test(word)),
    ),
  ];
}

/**
 * The one decision of whether a record is hidden from a fork: it is in the kernel or the personal
 * zone, or it names an agent or a file that is. The record is plain data, from a file, a row or a log.
 */
export function hidesRecord(
  { brain, viewer }: Viewpoint,
  kind: keyof typeof KINDS,
  record: unknown,
): boolean {
  if (viewer.role !== 'fork') return false;
  const { names, ids }: RecordKind = KINDS[kind];
  function hides(key: string, value: unknown): boolean {
    if (Array.isArray(value)) return value.some((item) => hides(key, item));
    if (typeof value === 'object' && value !== null) {
      return Object.entries(value).some(([inner, item]) => hides(inner, item));
    }
    if (typeof value !== 'string') return false;
    if (/^zone$/i.test(key)) return /kernel|personal/i.test(value);
    if (ids?.test(key) && idNamesHidden(brain, viewer, value)) return true;
    return names.test(key) && namesIn(value).some((name) => isHiddenName(brain, viewer, name));
  }
  return hides('', record);
}
