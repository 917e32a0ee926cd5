import { useView } from '@/lib/client/use-view';
import { FocusNote } from './note';

const path = 'focus.md';

/** The one part of the state that the stock engine gives. */
export function StockFocus() {
  const stock = useView('overview').data?.stock;
  const { data, error } = useView('files/{path}', stock ? { path } : null);
  if (!data && !error) return null;
  return (
    <FocusNote note={{ path: data?.path ?? null, content: data?.content ?? '', updatedAt: null }} />
  );
}
