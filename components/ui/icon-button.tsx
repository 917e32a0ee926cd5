import type { LucideIcon } from 'lucide-react';
import { Button, type ButtonProps } from './button';
import { Tooltip } from './tooltip';

type Props = Omit<ButtonProps, 'children' | 'size'> & { icon: LucideIcon; label: string };

export function IconButton({ label, variant = 'ghost', ...props }: Props) {
  return (
    <Tooltip content={label}>
      <Button size="icon" variant={variant} aria-label={label} {...props} />
    </Tooltip>
  );
}
