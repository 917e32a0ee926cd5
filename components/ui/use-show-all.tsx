import { useState } from 'react';
import { t } from '@/lib/client/words';
import { Button } from './button';

/** The first `most` items of a list, or all of them once `toggle` has been pressed. */
export function useShowAll<Item>(items: Item[], most: number, fewer = t('live.show-fewer')) {
  const [isWhole, setWhole] = useState(false);
  const toggle = items.length > most && (
    <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setWhole(!isWhole)}>
      {isWhole ? fewer : t('live.show-all', { count: items.length })}
    </Button>
  );
  return { shown: isWhole ? items : items.slice(0, most), toggle };
}
