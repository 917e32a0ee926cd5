import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import type { Finding } from '@/lib/contract/views/health';

const looks = {
  error: { tone: 'danger', icon: CircleAlert, children: 'Failure' },
  warning: { tone: 'warn', icon: TriangleAlert, children: 'Warning' },
  info: { tone: 'info', icon: Info, children: 'Note' },
} as const;

export function SeverityBadge({ severity }: Pick<Finding, 'severity'>) {
  return <Badge {...looks[severity]} />;
}
