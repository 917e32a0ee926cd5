import { useState } from 'react';
import { Markdown } from '@/components/ui/markdown';
import { SegmentedControl } from '@/components/ui/segmented-control';
import type { AgentCard } from '@/lib/contract/views/graph';

const FORMS = [
  { value: 'rendered', label: 'Rendered' },
  { value: 'source', label: 'Source' },
] as const;

export function ProtocolTab({ card }: { card: AgentCard }) {
  const [form, setForm] = useState('rendered');
  return (
    <>
      <div className="mb-3 flex items-center justify-between gap-2">
        <span className="min-w-0 font-mono text-xs wrap-anywhere text-muted">{card.path}</span>
        <SegmentedControl label="Protocol form" options={FORMS} value={form} onChange={setForm} />
      </div>
      {form === 'rendered' ? (
        <Markdown>{card.protocol}</Markdown>
      ) : (
        <pre className="font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap">
          {card.protocol}
        </pre>
      )}
    </>
  );
}
