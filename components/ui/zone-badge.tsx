import clsx from 'clsx';
import { Box, Circle, Diamond, Square, User } from 'lucide-react';
import type { Zone } from '@/lib/contract/views/graph';
import { badgeClass } from './badge';

export const zoneLooks = {
  kernel: { label: 'Kernel', icon: Diamond, text: 'text-zone-kernel' },
  project: { label: 'Project', icon: Circle, text: 'text-zone-project' },
  personal: { label: 'Personal', icon: Square, text: 'text-zone-personal' },
  human: { label: 'Human', icon: User, text: 'text-zone-human' },
  core: { label: 'Core', icon: Box, text: 'text-zone-kernel' },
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
