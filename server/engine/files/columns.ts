import { isObject } from '@/lib/base/json/diff';

type Fields = Record<string, unknown>;

/**
 * A list of JSON values. Objects are kept key by key, so that a key is written once and not in each
 * of 100,000 records, which makes them smaller and quicker to read.
 */
export type Columns = unknown[] | ObjectColumns;

interface ObjectColumns {
  /** The first object that has each set of keys. */
  samples: Fields[];
  /** For each object, which of `samples` has its keys. */
  sampleAt: number[];
  /** For each key, its values in the objects that have it. */
  columns: [key: string, values: Columns][];
}

export function toColumns(list: readonly unknown[]): Columns {
  if (!list.every(isObject)) return [...list];
  const samples: Fields[] = [];
  const indexes = new Map<string, number>();
  const columns = new Map<string, unknown[]>();
  const sampleAt = list.map((object) => {
    const keys = Object.keys(object);
    for (const key of keys) {
      if (!columns.has(key)) columns.set(key, []);
      columns.get(key)?.push(object[key]);
    }
    const shape = JSON.stringify(keys);
    if (!indexes.has(shape)) indexes.set(shape, samples.push(object) - 1);
    return indexes.get(shape) ?? 0;
  });
  return { samples, sampleAt, columns: [...columns].map(([key, each]) => [key, toColumns(each)]) };
}

export function fromColumns(packed: Columns): unknown[] {
  if (Array.isArray(packed)) return packed;
  const { samples, sampleAt } = packed;
  const columns = new Map(
    packed.columns.map(([key, each]) => [key, { key, values: fromColumns(each), taken: 0 }]),
  );
  const columnsOf = samples.map((each) =>
    Object.keys(each).flatMap((key) => columns.get(key) ?? []),
  );
  return sampleAt.map((index) => {
    const object = { ...samples[index] };
    for (const column of columnsOf[index] ?? []) object[column.key] = column.values[column.taken++];
    return object;
  });
}
