import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/client/words';

interface Props {
  /** `li` elements. */
  children: ReactNode[];
  most: number;
  className?: string;
}

/** The first rows of a list, and a button for the rest. */
export function ShortRows({ children, most, className }: Props) {
  const [whole, setWhole] = useState(false);
  // The button takes as much room as one row.
  const isCut = !whole && children.length > most + 1;
  return (
    <>
      <ul className={className}>{isCut ? children.slice(0, most) : children}</ul>
      {isCut && (
        <div className="px-2 pb-2">
          <Button size="sm" variant="ghost" onClick={() => setWhole(true)}>
            {t('journal.show-more', { count: children.length - most })}
          </Button>
        </div>
      )}
    </>
  );
}
