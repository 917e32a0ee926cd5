import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/client/words';

const FIRST = 6;
const MORE = 50;

/** Rows that show a few at first, and more on request. */
export function ShortList({ empty, children }: { empty: ReactNode; children: ReactNode[] }) {
  const [shown, setShown] = useState(FIRST);
  if (children.length === 0)
    return <p className="p-4 text-xs leading-relaxed text-muted">{empty}</p>;
  return (
    <ul className="divide-y text-xs wrap-anywhere *:grid *:gap-1 *:px-4 *:py-2.5">
      {children.slice(0, shown)}
      {children.length > shown && (
        <li>
          <Button size="sm" variant="ghost" onClick={() => setShown(shown + MORE)}>
            {t('claims.show-more', { more: Math.min(MORE, children.length - shown) })}
          </Button>
        </li>
      )}
    </ul>
  );
}
