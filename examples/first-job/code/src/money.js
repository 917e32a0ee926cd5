/** Reads "12", "12.5" or "12.50" as cents. */
export function parseAmount(text = '') {
  const match = /^(\d+)(?:\.(\d{1,2}))?$/.exec(text);
  if (!match) throw new RangeError(`"${text}" is not an amount.`);
  const [, whole, fraction = ''] = match;
  return Number(whole) * 100 + Number(fraction.padEnd(2, '0'));
}

/** Prints 1250 as "12.50". */
export function formatAmount(cents) {
  return `${Math.floor(cents / 100)}.${cents % 100}`;
}
