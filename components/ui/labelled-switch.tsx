import { useId, type ReactNode } from 'react';
import { Switch } from './switch';

interface Props {
  label: string;
  checked: boolean;
  disabled: boolean;
  onCheckedChange(checked: boolean): void;
  children: ReactNode;
}

export function LabelledSwitch({ label, children, ...control }: Props) {
  const id = useId();
  return (
    <div className="flex items-start gap-2.5">
      <Switch id={id} aria-describedby={`${id}-hint`} className="mt-0.5" {...control} />
      <div className="min-w-0">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-hint`} className="text-xs wrap-anywhere text-muted">
          {children}
        </p>
      </div>
    </div>
  );
}
