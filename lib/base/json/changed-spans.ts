/** A text this short is not worth cutting. */
const SHORT = 1000;
/** How much text finds the same place in both versions. */
const ANCHOR = 200;

/**
 * The spans of `after` that may be new. The text is cut only at commas, and each span that is left
 * out is in `before` too.
 */
export function changedSpans(before: string, after: string): string[] {
  if (before.length < SHORT) return [after];
  if (before === after) return [];
  const oldCut = before.indexOf(',', before.length >> 1);
  const cut = oldCut < 0 ? -1 : after.indexOf(before.slice(oldCut, oldCut + ANCHOR));
  if (cut < 0) return [after];
  return [
    ...changedSpans(before.slice(0, oldCut), after.slice(0, cut)),
    ...changedSpans(before.slice(oldCut + 1), after.slice(cut + 1)),
  ];
}
