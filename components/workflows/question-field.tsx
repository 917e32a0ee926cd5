import { useId } from 'react';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { t } from '@/lib/client/words';
import type { Question } from '@/lib/contract/packet';

interface Props {
  question: Question;
  /** The only question of its form, so that a note alone can stand in for it. */
  alone: boolean;
  value: string;
  onChange(value: string): void;
}

export function QuestionField({ question, alone, value, onChange }: Props) {
  const { text, options, labels, required } = question;
  const name = useId();
  const label = required || alone ? text : t('workflows.optional', { text });
  if (!options?.length) {
    return (
      <Field label={label} className="wrap-anywhere">
        <Textarea
          rows={2}
          required={required}
          maxLength={10_000}
          value={value}
          onChange={onChange}
        />
      </Field>
    );
  }
  return (
    <fieldset className="flex min-w-0 flex-wrap gap-2">
      <legend className="mb-1.5 text-xs font-medium wrap-anywhere">{label}</legend>
      {[...new Set(options)].map((option) => (
        <label
          key={option}
          className="flex min-h-8 cursor-pointer items-center gap-2 rounded-md border px-2.5 py-1 text-sm wrap-anywhere hover:bg-raised has-checked:border-accent has-checked:bg-accent/8"
        >
          <input
            type="radio"
            name={name}
            required={required}
            className="shrink-0 accent-accent"
            checked={value === option}
            onChange={() => onChange(option)}
          />
          {labels?.[options.indexOf(option)] ?? option}
        </label>
      ))}
    </fieldset>
  );
}
