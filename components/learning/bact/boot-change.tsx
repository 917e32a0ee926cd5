import { formatChange } from '@/components/ui/figures';
import { rich, t } from '@/lib/client/words';
import type { Bact } from '@/lib/contract/views/learning';
import type { MeasuredBoot } from '@/lib/contract/views/sessions';

type Props = { boot: NonNullable<Bact['entries'][number]['boot']>; undone: boolean };

function sideOf({ tokens, sessions }: MeasuredBoot, when: 'before' | 'after') {
  return rich('learning.boot-tokens', {
    figure: <span className="font-medium text-ink" />,
    tokens,
    when,
    sessions,
  });
}

export function BootChange({ boot: { session, before, after, examples }, undone }: Props) {
  return (
    <p className="text-muted tabular-nums">
      {t('learning.measured-boot-of', { session })}{' '}
      {before ? sideOf(before, 'before') : t('learning.unknown-before')}
      {after && <>, {sideOf(after, 'after')}</>}
      {before &&
        after &&
        `, ${t('learning.a-change-of', { tokens: formatChange(after.tokens - before.tokens) })}`}
      .{examples && ` ${t('learning.examples-hint')}`}
      {!after && !undone && ` ${t('learning.figure-awaits-session', { session })}`}
    </p>
  );
}
