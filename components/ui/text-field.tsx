import type { ComponentProps } from 'react';
import { Field } from './field';
import { Input } from './input';

type Props = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: string;
  hint?: string;
  onChange(text: string): void;
};

/** For names, paths and addresses, which a browser must not correct or complete. */
export function TextField({ label, hint, className, onChange, ...input }: Props) {
  return (
    <Field label={label} hint={hint} className={className}>
      <Input
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        onChange={({ target }) => onChange(target.value)}
        {...input}
      />
    </Field>
  );
}
