import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { Section } from '@/components/ui/section';
import { StandingBadge, useStandings } from '@/components/ui/standing-badge';
import type { TierView } from '@/lib/contract/views/gates';

/** What a fork sees: its own tier. */
export function UnlockedList({ tier }: { tier: TierView }) {
  const standingOf = useStandings();
  return (
    <>
      <Section title={`Your tier: ${tier.id}`} actions={<Badge>Read-only</Badge>}>
        {tier.description && <p className="mb-2 wrap-anywhere">{tier.description}</p>}
        <p className="text-[0.8125rem] text-muted">
          Coach level <Code>{tier.coachLevel ?? 'not set'}</Code>, distillation{' '}
          <Code>{tier.distillation ? 'on' : 'off'}</Code>. Only the brain’s owner can change what a
          tier unlocks.
        </p>
      </Section>
      <Names title="Sessions" names={tier.sessions} />
      <Names title="Agents" names={tier.agents} standingOf={standingOf} />
    </>
  );
}

interface NamesProps {
  title: string;
  names: string[];
  standingOf?: ReturnType<typeof useStandings>;
}

function Names({ title, names, standingOf }: NamesProps) {
  return (
    <Section title={title} count={names.length}>
      {names.length === 0 && <p className="text-muted">This tier unlocks none.</p>}
      <ul className="flex flex-wrap gap-2">
        {names.map((name) => (
          <li key={name} className="flex items-center gap-1">
            <Code>{name}</Code>
            <StandingBadge standing={standingOf?.(name)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
