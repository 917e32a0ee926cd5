'use client';

import { useState, type ReactNode } from 'react';
import { glossary, type TermName } from './glossary';
import { Tooltip } from './tooltip';

/** A word that explains itself on hover, focus or tap. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <Tooltip content={glossary[name]} open={open} onOpenChange={setOpen}>
      <button
        type="button"
        className="cursor-help [text-transform:inherit] underline decoration-muted/60 decoration-dotted underline-offset-3"
        onClick={(event) => {
          // A tooltip closes on a click, which is all that a touch screen has.
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children ?? name}
      </button>
    </Tooltip>
  );
}
