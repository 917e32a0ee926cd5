import { StandingBadge, useStandings } from '@/components/ui/standing-badge';

/** Marks an entry that loads a draft or retired agent, whole or by a section. */
export function AgentFileStanding({ path }: { path: string }) {
  const standingOf = useStandings();
  const agent = /^agents\/(.+)\.md(?:#|$)/.exec(path)?.[1];
  return <StandingBadge standing={agent ? standingOf(agent) : undefined} />;
}
