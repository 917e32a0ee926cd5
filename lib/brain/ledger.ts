import type { z } from 'zod';
import type { Brain } from './brain';
import { derive } from './derive';
import type { LogAppend } from './plan';

/** An append-only log under `ambient/ledger/`. Each line carries the format's version. */
export function ledger<Line extends object>(name: string, schema: z.ZodType<Line>) {
  const path = `ambient/ledger/${name}.jsonl`;
  const parsed = new WeakMap<object, Line | undefined>();
  const parse = (line: unknown): Line[] => {
    if (typeof line !== 'object' || !line || !('version' in line) || line.version !== 1) return [];
    if (!parsed.has(line)) parsed.set(line, schema.safeParse(line).data);
    const known = parsed.get(line);
    return known ? [known] : [];
  };
  return {
    linesOf: derive((brain: Brain) => brain.log(path).flatMap(parse)),
    append: (...lines: Line[]): LogAppend[] => [
      { path, records: lines.map((line) => ({ version: 1, ...line })) },
    ],
  };
}
