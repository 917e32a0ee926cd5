import { Lock, TriangleAlert } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { StandingBadge } from '@/components/ui/standing-badge';
import type { GraphNode } from '@/lib/contract/views/graph';

export function AgentStatus({ node, working }: { node: GraphNode; working: boolean }) {
  return (
    <>
      {working && (
        <Badge tone="ok" dot>
          Working
        </Badge>
      )}
      <StandingBadge standing={node.status} />
      {node.locked && <Badge icon={Lock}>Locked</Badge>}
      {!!node.problems && (
        <Badge tone="warn" icon={TriangleAlert}>
          {node.problems} {node.problems === 1 ? 'problem' : 'problems'}
        </Badge>
      )}
    </>
  );
}
