import type { ReactNode } from 'react';
import { Code } from '@/components/ui/code';
import { t } from '@/lib/client/words';

export function Fact({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div className="mb-4 text-sm">
      <dt className="mb-1 text-xs font-medium text-muted">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </div>
  );
}

export function Words({ words }: { words: string[] }) {
  if (words.length === 0) return t('graph.none-declared');
  return (
    <span className="flex flex-wrap gap-1">
      {words.map((word, index) => (
        <Code key={index}>{word}</Code>
      ))}
    </span>
  );
}
