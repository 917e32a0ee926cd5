import { Children, type ComponentProps, type ReactNode } from 'react';
import type { Page } from '@/lib/contract/common';
import { Pager } from './pager';
import { QuietLine, Section } from './section';
interface Props extends Omit<ComponentProps<typeof Section>, 'flush'> {
  /** Shown when there are no rows. */
  empty?: ReactNode;
  /** For a list that is paged through the URL. It gives the count. */
  page?: Page;
}

/** A section whose children are the `li` of a list. */
export function ListSection({ empty, page, children, ...section }: Props) {
  const isEmpty = (page?.total ?? Children.toArray(children).length) === 0;
  return (
    <Section flush count={page?.total} {...section}>
      {isEmpty && (typeof empty === 'string' ? <QuietLine>{empty}</QuietLine> : empty)}
      <ul className="divide-y">{children}</ul>
      {page && <Pager page={page} />}
    </Section>
  );
}
