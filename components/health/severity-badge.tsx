import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { t } from '@/lib/client/words';
import type { Finding } from '@/lib/contract/views/health';

const looks = {
  error: { tone: 'danger', icon: CircleAlert, children: t('health.failure') },
  warning: { tone: 'warn', icon: TriangleAlert, children: t('health.warning') },
  info: { tone: 'info', icon: Info, children: t('health.note') },
} as const;

export function SeverityBadge({ severity }: Pick<Finding, 'severity'>) {
  return <Badge {...looks[severity]} />;
}
