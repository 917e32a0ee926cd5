import { cloneElement, createElement, Fragment, isValidElement } from 'react';
import type { ReactElement, ReactNode } from 'react';
import { fill, type MessageCode } from '@/lib/contract/language';

type Value = string | number | boolean | null | undefined;

/** The pages are built once for each language. */
export const language = process.env.COSMOS_LANGUAGE ?? 'en';

/** For dates: the browser's own form of that language, such as `en-GB`. */
export const locale =
  globalThis.navigator?.languages?.find((each) => each.startsWith(language)) ?? language;

/**
 * The build puts the compiled message in place of its code (`scripts/inline-messages.js`), so a page
 * loads only the texts that it shows, in one language. The code must therefore be a literal.
 */
export function t(code: MessageCode, values?: Record<string, Value>): string {
  return String(fill(code, language, values));
}

/** For a message with tags. `<link>a note</link>` with `{ link: <Link /> }` wraps those words in it. */
export function rich(code: MessageCode, values: Record<string, Value | ReactElement>): ReactNode {
  const withTags = Object.entries(values).map(([name, value]) => [
    name,
    isValidElement(value)
      ? (parts: ReactNode[]) =>
          parts.some((part) => part !== '') ? cloneElement(value, undefined, ...parts) : value
      : value,
  ]);
  const parts = [fill<ReactNode>(code, language, Object.fromEntries(withTags))].flat();
  return createElement(Fragment, null, ...parts);
}
