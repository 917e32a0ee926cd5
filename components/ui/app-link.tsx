'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { useSyncExternalStore, type ComponentProps } from 'react';
import { onLocationChange } from '@/lib/client/location';
import { withPreview } from '@/lib/client/preview';
import { declineIfOffline } from '@/lib/client/when-reachable';
import { buttonClass, type ButtonProps } from './button';

type Props = Omit<ComponentProps<typeof Link>, 'href'> & { href: string };

/** A link inside the console. It stays in "View as fork". */
export function AppLink({ href, ...props }: Props) {
  const target = useSyncExternalStore(
    onLocationChange,
    () => withPreview(href),
    () => null,
  );
  // The exported HTML cannot know about a preview, so it must not offer a way out of one.
  if (target === null) return <a className={props.className}>{props.children}</a>;

  // With the server away, the router would leave the console for the browser's error page.
  function stayIfOffline(event: { preventDefault(): void }) {
    if (declineIfOffline()) event.preventDefault();
  }
  return <Link href={target} onNavigate={stayIfOffline} {...props} />;
}

export function TextLink({ className, ...props }: Props) {
  return <AppLink className={clsx('text-accent hover:underline', className)} {...props} />;
}

/** Inside a sentence, where colour alone must not be what marks a link. */
export function InlineLink({ className, ...props }: Props) {
  return <AppLink className={clsx('text-accent underline', className)} {...props} />;
}

export function ButtonLink(props: Props & Pick<ButtonProps, 'variant' | 'size' | 'icon'>) {
  const { variant, size, icon: Icon, children, ...link } = props;
  return (
    <AppLink className={buttonClass({ variant, size })} {...link}>
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
    </AppLink>
  );
}
