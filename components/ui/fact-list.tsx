import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';

interface Props {
  /** Names and values. A fact with no value is left out. */
  facts: Record<string, ReactNode> | (readonly [string, ReactNode])[];
  className?: string;
}

export function FactList({ facts, className }: Props) {
  const entries = Array.isArray(facts) ? facts : Object.entries(facts);
  return (
    <dl
      className={clsx(
        'grid grid-cols-[fit-content(60%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5 wrap-anywhere',
        className,
      )}
    >
      {entries
        .filter(([, value]) => value)
        .map(([name, value], index) => (
          <Fragment key={index}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="whitespace-pre-wrap">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
