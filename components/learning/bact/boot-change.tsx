import { countOf, formatChange, formatCount } from '@/components/ui/figures';
import type { Bact } from '@/lib/contract/views/learning';
import type { MeasuredBoot } from '@/lib/contract/views/sessions';

type Props = { boot: NonNullable<Bact['entries'][number]['boot']>; undone: boolean };

function Side({ boot, when }: { boot: MeasuredBoot; when: string }) {
  return (
    <>
      <span className="font-medium text-ink">{formatCount(boot.tokens)}</span> tokens {when} (
      {countOf(boot.sessions, 'session')})
    </>
  );
}

export function BootChange({ boot: { session, before, after, examples }, undone }: Props) {
  return (
    <p className="text-muted tabular-nums">
      Measured boot of {session}: {before ? <Side boot={before} when="before" /> : 'unknown before'}
      {after && (
        <>
          , <Side boot={after} when="after" />
        </>
      )}
      {before && after && `, a change of ${formatChange(after.tokens - before.tokens)}`}.
      {examples && ' These sessions are invented examples.'}
      {!after && !undone && ` The next ${session} session will give the figure after.`}
    </p>
  );
}
