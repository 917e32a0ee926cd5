/** What each person pays, in cents. */
export function split(cents, people) {
  if (!Number.isInteger(people) || people < 1) throw new RangeError('Name at least one person.');
  return Array(people).fill(Math.round(cents / people));
}
