import clsx from 'clsx';
import { Search, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Field, type FieldProps } from './field';

export const controlClass =
  'bg-surface text-ink placeholder:text-muted aria-invalid:border-danger w-full min-w-0 rounded-md border text-sm focus-visible:-outline-offset-1 disabled:opacity-50';

type TextProps<Tag extends 'input' | 'textarea'> = Omit<ComponentProps<Tag>, 'onChange'> & {
  onChange(text: string): void;
};
type InputProps = TextProps<'input'> & { icon?: LucideIcon };

/** `className` sizes the box around the input. */
export function Input({ icon: Icon, className, onChange, ...props }: InputProps) {
  return (
    <span className={clsx('relative flex items-center', className)}>
      {Icon && (
        <Icon aria-hidden className="pointer-events-none absolute left-2.5 size-3.5 text-muted" />
      )}
      <input
        className={clsx(controlClass, 'h-8 pr-2.5', Icon ? 'pl-8' : 'pl-2.5')}
        onChange={({ target }) => onChange(target.value)}
        {...props}
      />
    </span>
  );
}

export function SearchInput({ label, ...props }: InputProps & { label: string }) {
  return <Input type="search" icon={Search} aria-label={label} placeholder={label} {...props} />;
}

export function InputField({ label, hint, error, className, ...props }: FieldProps & InputProps) {
  return (
    <Field label={label} hint={hint} error={error} className={className}>
      <Input {...props} />
    </Field>
  );
}

/** For names, paths and addresses, which a browser must not correct or complete. */
export function TextField(props: FieldProps & InputProps) {
  return <InputField autoComplete="off" autoCapitalize="off" spellCheck={false} {...props} />;
}

export function Textarea({ className, onChange, ...props }: TextProps<'textarea'>) {
  return (
    <textarea
      rows={3}
      className={clsx(controlClass, 'px-2.5 py-1.5', className)}
      onChange={({ target }) => onChange(target.value)}
      {...props}
    />
  );
}

export function TextareaField(props: FieldProps & TextProps<'textarea'>) {
  const { label, hint, error, ...textarea } = props;
  return (
    <Field label={label} hint={hint} error={error}>
      <Textarea {...textarea} />
    </Field>
  );
}
