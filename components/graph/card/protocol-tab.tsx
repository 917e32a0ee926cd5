import { useState } from 'react';
import { Markdown } from '@/components/ui/markdown';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { rich, t } from '@/lib/client/words';
import type { AgentCard } from '@/lib/contract/views/graph';

const FORMS = [
  { value: 'rendered', label: t('graph.rendered') },
  { value: 'source', label: t('graph.source') },
] as const;

export function ProtocolTab({ card: { path, protocol, complement } }: { card: AgentCard }) {
  const [form, setForm] = useState('rendered');
  const show = (text: string) =>
    form === 'rendered' ? (
      <Markdown>{text}</Markdown>
    ) : (
      <pre className="font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap">
        {text}
      </pre>
    );
  return (
    <>
      <div className="mb-3 flex items-center justify-between gap-2">
        <span className="min-w-0 font-mono text-xs wrap-anywhere text-muted">{path}</span>
        <SegmentedControl
          label={t('graph.protocol-form')}
          options={FORMS}
          value={form}
          onChange={setForm}
        />
      </div>
      {complement && (
        <section
          aria-label={t('graph.complement')}
          className="mb-4 rounded-lg border bg-raised/50 p-3"
        >
          <h3 className="text-xs font-medium">{t('graph.your-complement')}</h3>
          <p className="mb-2 text-xs wrap-anywhere text-muted">
            {rich('graph.complement-hint', {
              path: <span className="font-mono">{complement.path}</span>,
            })}
          </p>
          <div tabIndex={0} className="max-h-64 overflow-y-auto">
            {show(complement.text)}
          </div>
        </section>
      )}
      {show(protocol)}
    </>
  );
}
