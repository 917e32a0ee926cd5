import { Badge } from '@/components/ui/badge';
import { Term } from '@/components/ui/term';
import { t } from '@/lib/client/words';
import type { AgentCard } from '@/lib/contract/views/graph';
import { Fact, Words } from './fact';

const LAYERS = ['L0', 'L1', 'L2', 'L3'] as const;

export function ContextTab({ context }: Pick<AgentCard, 'context'>) {
  const { manifests, triggers, domain, contextTier, size } = context;
  return (
    <dl>
      <Fact name={<Term name="manifest">{t('graph.loading-manifests')}</Term>}>
        {manifests.length === 0 ? (
          t('graph.no-manifests')
        ) : (
          <ul className="divide-y rounded-md border">
            {manifests.map(({ session, layer, entry }, index) => {
              const term = LAYERS.find((name) => name === layer);
              return (
                <li key={index} className="flex items-center gap-2 px-2.5 py-1.5">
                  <Badge>{term ? <Term name={term} /> : layer}</Badge>
                  <span className="shrink-0 font-medium">{session}</span>
                  <span title={entry} className="ml-auto truncate font-mono text-xs text-muted">
                    {entry}
                  </span>
                </li>
              );
            })}
          </ul>
        )}
      </Fact>
      {size && (
        <Fact name={t('graph.size')}>
          {t('graph.agent-size', { tokens: size.tokens, lines: size.lines, bytes: size.bytes })}
        </Fact>
      )}
      <Fact name={t('graph.context-tier')}>{contextTier ?? t('graph.none-declared')}</Fact>
      <Fact name={t('graph.triggers')}>
        <Words words={triggers} />
      </Fact>
      <Fact name={t('graph.domain')}>
        <Words words={domain} />
      </Fact>
    </dl>
  );
}
