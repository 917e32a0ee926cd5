import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';
import type { Action } from '@/lib/contract/write';

export interface EditorProps<Item> {
  /** Undefined for a new one. */
  item: Item | undefined;
  onSubmit(item: Item): void;
  onClose(): void;
}

interface Target {
  index: number | undefined;
  revision: string;
}

interface Props<Item> {
  title: string;
  labels: Record<'create' | 'add' | 'change' | 'remove', string>;
  empty: string;
  file: { revision: string; editable: boolean };
  items: Item[];
  nameOf(item: Item): string;
  describe(item: Item): ReactNode;
  actionFor(target: Target, item: Item | null): Action;
  editor(props: EditorProps<Item>): ReactNode;
}

/** The items of one file, each of which opens as a form. */
export function ItemList<Item>(props: Props<Item>) {
  const { title, labels, empty, file, items, nameOf, describe, actionFor, editor } = props;
  // The revision is that of when the form opened, so a change made meanwhile is not overwritten.
  const [open, setOpen] = useState<Target & { item?: Item }>();
  const { revision } = file;
  const canChange = file.editable && !open;

  async function review(heading: string, { index, revision }: Target, item: Item | null) {
    const request = { action: actionFor({ index, revision }, item) };
    if ((await reviewWrite({ title: heading, request }))?.ok) setOpen(undefined);
  }

  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2">
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h3 className="text-sm font-medium">{title}</h3>
        {canChange && (
          <Button size="sm" icon={Plus} onClick={() => setOpen({ index: undefined, revision })}>
            {labels.create}
          </Button>
        )}
      </div>
      {items.length === 0 && <p className="text-xs text-muted">{empty}</p>}
      <ul className="divide-y rounded-md border empty:hidden">
        {items.map((item, index) => (
          <li key={index} className="flex flex-wrap items-center gap-2 px-3 py-2">
            <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
              <p className="text-sm font-medium">{nameOf(item)}</p>
              <p className="text-xs text-muted">{describe(item)}</p>
            </div>
            {canChange && (
              <>
                <Button
                  size="sm"
                  aria-label={t('oversight.edit', { item: nameOf(item) })}
                  onClick={() => setOpen({ index, revision, item })}
                >
                  {t('oversight.edit-button')}
                </Button>
                <Button
                  size="sm"
                  aria-label={t('oversight.remove', { item: nameOf(item) })}
                  onClick={() => review(labels.remove, { index, revision }, null)}
                >
                  {t('oversight.remove-button')}
                </Button>
              </>
            )}
          </li>
        ))}
      </ul>
      {open &&
        editor({
          item: open.item,
          onSubmit: (item) => review(open.item ? labels.change : labels.add, open, item),
          onClose: () => setOpen(undefined),
        })}
    </section>
  );
}
