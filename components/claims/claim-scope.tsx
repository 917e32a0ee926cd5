import { Code } from '@/components/ui/code';
import { LockedBlock } from '@/components/ui/locked-block';
import { t } from '@/lib/client/words';
import type { ClaimView } from '@/lib/contract/views/claims';

export function ClaimScope({ claim: { scope, locked } }: { claim: ClaimView }) {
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
