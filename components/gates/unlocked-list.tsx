import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { Section } from '@/components/ui/section';
import { StandingBadge, useStandings } from '@/components/ui/standing-badge';
import { agentHref, manifestHref } from '@/lib/client/hrefs';
import { rich, t } from '@/lib/client/words';
import type { TierView } from '@/lib/contract/views/gates';

/** What a fork sees: its own tier. */
export function UnlockedList({ tier }: { tier: TierView }) {
  const standingOf = useStandings();
  return (
    <>
      <Section
        title={t('gates.your-tier', { id: tier.id })}
        actions={<Badge>{t('gates.read-only')}</Badge>}
      >
        {tier.description && <p className="mb-2 wrap-anywhere">{tier.description}</p>}
        <p className="text-sm text-muted">
          {rich('gates.tier-traits', {
            code: <Code />,
            coachLevel: tier.coachLevel ?? t('gates.not-set-inline'),
            isDistillation: tier.distillation,
          })}
        </p>
      </Section>
      <Names title={t('gates.sessions')} names={tier.sessions} href={manifestHref} />
      <Names
        title={t('gates.agents')}
        names={tier.agents}
        href={agentHref}
        standingOf={standingOf}
      />
    </>
  );
}

interface NamesProps {
  title: string;
  names: string[];
  href(name: string): string;
  standingOf?: ReturnType<typeof useStandings>;
}

function Names({ title, names, href, standingOf }: NamesProps) {
  return (
    <Section title={title} count={names.length}>
      {names.length === 0 && <p className="text-muted">{t('gates.no-grants')}</p>}
      <ul className="flex flex-wrap gap-2">
        {names.map((name) => (
          <li key={name} className="flex items-center gap-1">
            <AppLink href={href(name)} className="py-0.5 hover:underline">
              <Code>{name}</Code>
            </AppLink>
            <StandingBadge standing={standingOf?.(name)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
