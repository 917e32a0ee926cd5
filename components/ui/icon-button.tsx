import type { LucideIcon } from 'lucide-react';
import { Button, type ButtonProps } from './button';
import { Tooltip } from './tooltip';

type Props = Omit<ButtonProps, 'children' | 'size'> & { icon: LucideIcon; label: string };

export function IconButton({ label, ...props }: Props) {
  return (
    <Tooltip content={label}>
      <Button aria-label={label} {...props} />
    </Tooltip>
  );
}
