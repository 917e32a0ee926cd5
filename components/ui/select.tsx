import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Field, type FieldProps } from './field';
import { controlClass } from './input';

interface Props<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value | null | undefined;
  onChange(value: NoInfer<Value>): void;
  /** The label of a first option, whose value is ''. */
  none?: string;
  /** The values, or each value's label. For groups, pass `<option>`s as children. */
  options?: readonly string[] | Record<string, string>;
  labelOf?(value: string): ReactNode;
}

/** A value that is not among the options is added, or the list would show another in its place. */
function entriesOf(options: NonNullable<Props<string>['options']>, value: string) {
  const labels = new Map<string, string>(
    Array.isArray(options) ? options.map((each) => [each, each]) : Object.entries(options),
  );
  return value && !labels.has(value) ? [...labels.set(value, value)] : [...labels];
}

/** The browser's own select, which phones and screen readers handle best. */
export function Select<Value extends string>(props: Props<Value>) {
  const { value, onChange, none, options, labelOf, className, children, ...select } = props;
  const entries = options ? entriesOf(options, value ?? '') : [];
  return (
    <span className={clsx('relative inline-flex items-center', className)}>
      <select
        className={clsx(controlClass, 'h-8 appearance-none truncate pr-7 pl-2.5')}
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value as Value)}
        {...select}
      >
        {none !== undefined && <option value="">{none}</option>}
        {children}
        {entries.map(([each, label]) => (
          <option key={each} value={each}>
            {labelOf?.(each) ?? label}
          </option>
        ))}
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute right-2 size-3.5 text-muted"
      />
    </span>
  );
}

export function SelectField<Value extends string>(props: FieldProps & Props<Value>) {
  const { label, hint, error, className, ...select } = props;
  return (
    <Field label={label} hint={hint} error={error} className={className}>
      <Select {...select} />
    </Field>
  );
}

/** An empty group is left out. */
export function OptionGroup({ label, options }: { label: string; options: string[] }) {
  if (options.length === 0) return null;
  return (
    <optgroup label={label}>
      {options.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </optgroup>
  );
}
