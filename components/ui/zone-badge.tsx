import clsx from 'clsx';
import { Box, Circle, Diamond, Square, User } from 'lucide-react';
import { t } from '@/lib/client/words';
import type { Zone } from '@/lib/contract/views/graph';
import { badgeClass } from './badge';

export const zoneLooks = {
  kernel: { label: t('ui.kernel'), icon: Diamond, text: 'text-zone-kernel' },
  project: { label: t('ui.project'), icon: Circle, text: 'text-zone-project' },
  personal: { label: t('ui.personal'), icon: Square, text: 'text-zone-personal' },
  human: { label: t('ui.human'), icon: User, text: 'text-zone-human' },
  core: { label: t('ui.core'), icon: Box, text: 'text-zone-kernel' },
} satisfies Record<Zone, unknown>;

export function ZoneBadge({ zone, className }: { zone: Zone; className?: string }) {
  const { label, icon: Icon, text } = zoneLooks[zone];
  return (
    <span className={clsx(badgeClass, text, className)}>
      <Icon aria-hidden className={clsx('size-2.5', zone !== 'core' && 'fill-current')} />
      {label}
    </span>
  );
}
