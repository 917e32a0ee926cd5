import { Lock, TriangleAlert } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { StandingBadge } from '@/components/ui/standing-badge';
import { t } from '@/lib/client/words';
import type { GraphNode } from '@/lib/contract/views/graph';

export function AgentStatus({ node, working }: { node: GraphNode; working: boolean }) {
  return (
    <>
      {working && (
        <Badge tone="ok" dot>
          {t('graph.working')}
        </Badge>
      )}
      <StandingBadge standing={node.status} />
      {node.locked && <Badge icon={Lock}>{t('graph.locked')}</Badge>}
      {!!node.problems && (
        <Badge tone="warn" icon={TriangleAlert}>
          {t('graph.problem-count', { count: node.problems })}
        </Badge>
      )}
    </>
  );
}
