import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { TextField } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { WriteButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import { unitLabels, unitOf, units, type Unit } from './wording';

interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function ListField({
  value,
  onChange,
  ...field
}: Control<string[]> & { hint?: string; required?: boolean }) {
  const [text, setText] = useState(value.join(', '));
  function edit(typed: string) {
    setText(typed);
    onChange(typed.split(',').flatMap((part) => part.trim() || []));
  }
  return <TextField {...field} value={text} onChange={edit} />;
}

export function DurationField({ label, value, onChange }: Control<number | null>) {
  const [unit, setUnit] = useState<Unit>(value === null ? 'hours' : unitOf(value));
  const [count, setCount] = useState(value === null ? '' : String(value / units[unit]));
  function edit(typed: string, chosen: Unit) {
    setCount(typed);
    setUnit(chosen);
    onChange(typed ? Math.round(Number(typed) * units[chosen]) : null);
  }
  return (
    <div className="flex items-end gap-2 self-start">
      <TextField
        label={label}
        type="number"
        min={0}
        step="any"
        placeholder={t('oversight.not-set')}
        className="min-w-0 flex-1"
        value={count}
        onChange={(typed) => edit(typed, unit)}
      />
      <Select
        aria-label={t('oversight.unit', { label })}
        value={unit}
        options={unitLabels}
        onChange={(chosen) => edit(count, chosen)}
      />
    </div>
  );
}

interface FormProps {
  label: string;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

export function ItemForm({ label, onSubmit, onClose, children }: FormProps) {
  return (
    <Form
      aria-label={label}
      className="grid gap-3 rounded-md border bg-canvas p-3 sm:grid-cols-2"
      onSubmit={onSubmit}
    >
      {children}
      <div className="col-span-full flex gap-2">
        <WriteButton type="submit" variant="primary">
          {t('oversight.review-button')}
        </WriteButton>
        <Button onClick={onClose}>{t('oversight.discard')}</Button>
      </div>
    </Form>
  );
}
