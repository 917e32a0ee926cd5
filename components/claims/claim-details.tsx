import { Code } from '@/components/ui/code';
import { FactList } from '@/components/ui/fact-list';
import { LockedBlock } from '@/components/ui/locked-block';
import { RelativeTime } from '@/components/ui/relative-time';
import { t } from '@/lib/client/words';
import type { ClaimView } from '@/lib/contract/views/claims';
import { recordedFacts } from './recorded';

export default function ClaimDetails({ claim }: { claim: ClaimView }) {
  const time = (value: string | null) => value && <RelativeTime time={value} />;
  const facts = {
    [t('claims.id')]: <span className="font-mono">{claim.id}</span>,
    [t('claims.story')]: claim.story,
    [t('claims.scope')]: <ClaimScope claim={claim} />,
    [t('claims.type')]: claim.kind,
    [t('claims.agent')]: claim.agent,
    [t('claims.project')]: claim.project,
    [t('claims.parent')]: claim.parent,
    [t('claims.overlaps')]: claim.overlaps.join(', '),
    [t('claims.waits-for')]: claim.blockedBy.join(', '),
    ...recordedFacts(claim.recorded),
    [t('claims.opened')]: time(claim.openedAt),
    [t('claims.closed')]: time(claim.closedAt),
    [t('claims.expiry')]: (claim.active || claim.stale) && time(claim.expiresAt),
    [t('claims.stored-in')]: claim.source === 'database' ? t('claims.the-database') : 'claims/',
  };
  return <FactList facts={facts} className="border-t bg-canvas px-4 py-3 text-xs" />;
}

function ClaimScope({ claim: { scope, locked } }: { claim: ClaimView }) {
  return (
    <span className="flex flex-wrap items-center gap-1">
      {scope.map((path, index) => (
        <Code key={index}>{path}</Code>
      ))}
      {locked && <LockedBlock inline />}
      {scope.length === 0 && !locked && <span className="text-muted">{t('claims.no-scope')}</span>}
    </span>
  );
}
