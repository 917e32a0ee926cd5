import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useId } from 'react';

interface Props<Value extends string> {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  iconsOnly?: boolean;
  className?: string;
}

export function SegmentedControl<Value extends string>({
  label,
  value,
  onChange,
  options,
  iconsOnly,
  className,
}: Props<Value>) {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className={clsx(
        'inline-flex h-8 shrink-0 gap-0.5 rounded-md border bg-surface p-0.5',
        className,
      )}
    >
      {options.map(({ icon: Icon, ...option }) => (
        <label
          key={option.value}
          title={iconsOnly ? option.label : undefined}
          className="relative flex grow items-center justify-center gap-1.5 rounded px-2 text-xs font-medium whitespace-nowrap text-muted outline-accent hover:text-ink has-checked:bg-raised has-checked:text-ink has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {Icon && <Icon aria-hidden className="size-3.5" />}
          <span className={clsx(iconsOnly && 'sr-only')}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
