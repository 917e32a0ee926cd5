'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '@/lib/client/words';
import { Button } from './button';
import { placeOf, returnFocus } from './keep-focus';

const widths = { sm: 'max-w-md', md: 'max-w-2xl', lg: 'max-w-4xl' };

const isInToast = (target: EventTarget | null) =>
  target instanceof Element && target.closest('[data-sonner-toaster]') !== null;

const closers = new Set<() => void>();

/** For going elsewhere from above other dialogs, which belong to the place that is left. */
export function closeDialogs() {
  for (const close of [...closers]) close();
}

interface Props {
  title: ReactNode;
  description?: ReactNode;
  onClose(): void;
  size?: keyof typeof widths;
  /** Stays in reach however long the content is. */
  footer?: ReactNode;
  /** No header or padding: the title is for screen readers alone. */
  bare?: boolean;
  /** Full height, against the right edge. */
  side?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered, so that it can be loaded on demand. */
export function Dialog({
  title,
  description,
  onClose,
  size = 'md',
  footer,
  bare,
  side,
  children,
}: Props) {
  const [opener] = useState(() => placeOf(document.activeElement));
  useEffect(() => {
    closers.add(onClose);
    return () => void closers.delete(onClose);
  }, [onClose]);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 bg-black/50" />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          onInteractOutside={(event) => isInToast(event.target) && event.preventDefault()}
          onCloseAutoFocus={() => returnFocus(opener)}
          className={clsx(
            'fixed inset-x-3 z-50 flex flex-col overflow-hidden rounded-xl border bg-surface shadow-2xl outline-none',
            side ? 'inset-y-3 ml-auto' : 'top-[8dvh] mx-auto max-h-[84dvh]',
            widths[size],
          )}
        >
          {bare ? (
            <>
              <Radix.Title className="sr-only">{title}</Radix.Title>
              {children}
            </>
          ) : (
            <>
              <div className="flex items-start gap-3 border-b py-2 pr-2 pl-4">
                <div className="min-w-0 flex-1 py-1.5">
                  <Radix.Title className="font-semibold wrap-anywhere">{title}</Radix.Title>
                  {description && (
                    <Radix.Description className="mt-0.5 text-xs text-muted">
                      {description}
                    </Radix.Description>
                  )}
                </div>
                <Button icon={X} aria-label={t('ui.close')} onClick={onClose} />
              </div>
              <div tabIndex={0} className="min-h-0 overflow-y-auto p-4 -outline-offset-2">
                {children}
              </div>
            </>
          )}
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5">
              {footer}
            </div>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
