import { Notice } from '@/components/ui/notice';
import type { Effect } from '@/lib/contract/write';

export function EffectList({ effects }: { effects: readonly Effect[] }) {
  if (effects.length === 0) return null;
  return (
    <ul aria-label="Effects" className="grid gap-2">
      {effects.map(({ tone, text }, index) => (
        <li key={index}>
          <Notice tone={tone}>{text}</Notice>
        </li>
      ))}
    </ul>
  );
}
