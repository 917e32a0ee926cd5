import { CornerDownRight } from 'lucide-react';
import { Checkbox } from '@/components/ui/checkbox';
import { t } from '@/lib/client/words';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import { inheritedFrom, ownNames, reviewGate, type GateKind } from './grants';

interface Props {
  gates: Gates;
  tier: TierView;
  kind: GateKind;
  disabled: boolean;
}

export function TierHeading({ gates, tier, kind, disabled }: Props) {
  const all = tier.own?.[kind] === '*';
  const toggle = () =>
    reviewGate(
      gates,
      all
        ? t('gates.list-the-of', { kind, id: tier.id })
        : t('gates.unlock-all-at', { kind, id: tier.id }),
      {
        tier: tier.id,
        field: kind,
        value: all ? ownNames(tier, kind) : '*',
      },
    );
  return (
    <th scope="col" className="px-3 py-2 font-medium whitespace-nowrap">
      {tier.id} <span className="font-normal text-muted tabular-nums">{tier[kind].length}</span>
      <Checkbox
        aria-label={t('gates.grant-all', { kind, id: tier.id })}
        className="mt-1 font-normal text-muted"
        checked={all}
        disabled={disabled}
        onChange={toggle}
      >
        {t('gates.all')}
      </Checkbox>
    </th>
  );
}

export function GrantCell({ gates, tier, kind, disabled, id }: Props & { id: string }) {
  const source = inheritedFrom(tier, kind, id);
  const listed = tier.own?.[kind] ?? [];
  const own = listed === '*' ? !source && tier[kind].includes(id) : listed.includes(id);

  function toggle() {
    const others = ownNames(tier, kind).filter((name) => name !== id);
    const title = own
      ? t('gates.remove-from', { id, tier: tier.id })
      : t('gates.unlock-at', { id, tier: tier.id });
    void reviewGate(gates, title, {
      tier: tier.id,
      field: kind,
      value: own ? others : [...others, id],
    });
  }

  return (
    <td className="px-3 py-1.5 text-xs whitespace-nowrap text-muted">
      {source && !own ? (
        <span className="flex items-center gap-2">
          <CornerDownRight aria-hidden className="size-3.5 text-accent" />
          {t('gates.from', { source })}
        </span>
      ) : (
        <Checkbox
          aria-label={t('gates.at', { id, tier: tier.id })}
          checked={own}
          disabled={disabled}
          onChange={toggle}
        >
          {own && <span className="text-ink">{t('gates.own')}</span>}
          {source && <span>{t('gates.and-from', { source })}</span>}
        </Checkbox>
      )}
    </td>
  );
}
