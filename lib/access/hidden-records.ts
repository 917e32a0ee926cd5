import type { Brain } from '@/lib/brain/brain';
import { splitScope } from '@/lib/brain/claim';
import { sessionsOf } from '@/lib/brain/manifests';
import { generationOf } from '@/lib/brain/public-facts';
import { Message } from '@/lib/contract/message';
import { idNamesHidden, isHiddenName } from './names';
import type { Viewpoint } from './viewer';
import { wholeOf } from './whole';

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
 * Whether this is a session type, alone or with a project as in `learning/rust`, in a brain whose
 * scopes are labels. It names no path then, even where a folder has the type's name.
 */
export function isSessionLabel(brain: Brain, text: string): boolean {
  const type = /^([\w-]+)(\/[\p{L}\p{N}_-]+)*$/u.exec(text)?.[1];
  return !!type && generationOf(brain).scopesAreLabels && sessionsOf(wholeOf(brain)).has(type);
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
    if (value instanceof Message) return hides(key, String(value));
    if (Array.isArray(value)) return value.some((item) => hides(key, item));
    if (typeof value === 'object' && value !== null) {
      return Object.entries(value).some(([inner, item]) => hides(inner, item));
    }
    if (typeof value !== 'string') return false;
    if (/^zone$/i.test(key)) return /kernel|personal/i.test(value);
    if (ids?.test(key) && idNamesHidden(brain, viewer, value)) return true;
    if (kind === 'claim' && /^(scope|type|kind)$/i.test(key) && isSessionLabel(brain, value))
      return idNamesHidden(brain, viewer, value);
    return names.test(key) && namesIn(value).some((name) => isHiddenName(brain, viewer, name));
  }
  return hides('', record);
}
