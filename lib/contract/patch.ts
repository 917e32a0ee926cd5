/** How to make one JSON value from another. */
export type Patch =
  /** Another value altogether. */
  | { to: unknown }
  /** An object. `keys` lists all of them, in order, when one came, went or moved. */
  | { fields: Record<string, Patch>; keys?: string[] }
  /** An array. The edits are in order, and `at` is an index of the old array. */
  | { items: ItemEdit[] };

export type ItemEdit =
  { at: number; patch: Patch } | { at: number; remove: number; add: unknown[] };
