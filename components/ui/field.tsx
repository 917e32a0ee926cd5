import clsx from 'clsx';
import { cloneElement, useId, type AriaAttributes, type ReactElement, type ReactNode } from 'react';

export interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
}

interface Props extends FieldProps {
  className?: string;
  children: ReactElement<AriaAttributes & { id?: string }>;
}

/** Ties a label, and a hint or an error, to one control. */
export function Field({ label, hint, error, className, children }: Props) {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx('grid content-start gap-1.5', className)}>
      <label htmlFor={id} className="text-xs font-medium">
        {label}
      </label>
      {cloneElement(children, {
        id,
        'aria-invalid': Boolean(error),
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}
