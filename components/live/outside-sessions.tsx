import { Checkbox } from '@/components/ui/checkbox';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';

export const useAll = () => (useQueryParam('all')[0] === '1' ? '1' : undefined);

/** Offered only where there are sessions that did not use the brain. */
export function OutsideSessions({ elsewhere }: { elsewhere: number }) {
  const all = useAll();
  if (elsewhere === 0 && !all) return null;
  return (
    <Checkbox
      checked={!!all}
      onChange={(on) => setQueryParams({ all: on ? '1' : null, offset: null })}
      className="text-sm text-muted"
    >
      {t('live.include-outside-brain', { elsewhere })}
    </Checkbox>
  );
}
