import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/client/words';
import type { ShownEffect } from '@/lib/contract/write';

export function EffectList({ effects }: { effects: readonly ShownEffect[] }) {
  if (effects.length === 0) return null;
  return (
    <ul aria-label={t('write.effects')} className="grid gap-2">
      {effects.map(({ tone, text }, index) => (
        <li key={index}>
          <Notice tone={tone}>{text}</Notice>
        </li>
      ))}
    </ul>
  );
}
