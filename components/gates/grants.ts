import { reviewWrite } from '@/components/write/review-write';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import type { Zone } from '@/lib/contract/views/graph';
import type { ActionOf } from '@/lib/contract/write';

export type GateKind = 'agents' | 'sessions';

export interface GateRow {
  id: string;
  exists: boolean;
  zone?: Zone;
}

/** Names that a tier lists but that do not exist get a row too, so that they can be removed. */
export function rowsOf(gates: Gates, kind: GateKind): GateRow[] {
  const rows = new Map<string, GateRow>(
    gates[kind].map((row) => [row.id, { exists: true, ...row }]),
  );
  for (const { own } of gates.tiers) {
    if (!own || own[kind] === '*') continue;
    for (const id of own[kind]) if (!rows.has(id)) rows.set(id, { id, exists: false });
  }
  return [...rows.values()];
}

export function inheritedFrom(tier: TierView, kind: GateKind, id: string): string | undefined {
  const inherited = tier.inherited?.[kind] ?? {};
  return Object.hasOwn(inherited, id) ? inherited[id] : undefined;
}

/** What a tier adds itself, with `*` spelled out. */
export function ownNames(tier: TierView, kind: GateKind): string[] {
  const own = tier.own?.[kind] ?? [];
  return own === '*' ? tier[kind].filter((id) => !inheritedFrom(tier, kind, id)) : own;
}

type Setting = Pick<ActionOf<'gates.set'>, 'tier' | 'field' | 'value'>;

export function reviewGate({ revision }: Gates, title: string, setting: Setting) {
  return reviewWrite({ title, request: { action: { type: 'gates.set', revision, ...setting } } });
}
