import type { ReactNode } from 'react';
import { glossary, type TermName } from './glossary';
import { Tooltip } from './tooltip';

/** A word that explains itself on hover, focus or tap. */
export function Term({ name, children }: { name: TermName; children?: ReactNode }) {
  return (
    <Tooltip opensOnClick content={glossary[name]}>
      <button
        type="button"
        className="cursor-help [text-transform:inherit] underline decoration-muted/60 decoration-dotted underline-offset-3"
        // Inside a label or a summary, the click is for the word alone.
        onClick={(event) => event.preventDefault()}
      >
        {children ?? name}
      </button>
    </Tooltip>
  );
}
