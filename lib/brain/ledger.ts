import { z } from 'zod';
import { isObject } from '@/lib/base/json/diff';
import { oncePer } from '@/lib/base/memoize';
import type { Brain } from './brain';
import { derive } from './derive';
import type { LogAppend } from './plan';
import { unfiltered } from './unfiltered';

const FOLDER = 'ambient/ledger';

/** Lines from before each copy had its own file have no `order`, and come first. */
const envelopeSchema = z.object({ version: z.literal(1), order: z.number().default(0) });

/**
 * An append-only log under `ambient/ledger/`. Each copy of the brain appends to a file of its own,
 * `<name>.<copy>.jsonl`, so git and sync tools never have two versions of one file to merge.
 *
 * This is the gate of all ledgers. `shownTo` says what a reader sees of the lines: by default, none.
 */
export function ledger<Line extends object, Who extends { brain: Brain }>(
  name: string,
  schema: z.ZodType<Line>,
  shownTo: (reader: Who, lines: Line[]) => Line[] = () => [],
) {
  const fileName = new RegExp(`^${FOLDER}/${name}(\\.[0-9a-f]{8})?\\.jsonl$`);
  const parse = oncePer((raw: object) => {
    const [envelope, line] = [envelopeSchema.safeParse(raw).data, schema.safeParse(raw).data];
    return envelope && line ? [{ line, order: envelope.order }] : [];
  });
  const entriesOf = derive((brain) =>
    brain
      .under(FOLDER)
      .map(({ path }) => path)
      .filter((path) => fileName.test(path))
      .sort()
      .flatMap((path) => brain.log(path).filter(isObject))
      .flatMap((raw) => parse(raw))
      .sort((a, b) => a.order - b.order),
  );
  const linesOf = derive((brain) => entriesOf(brain).map(({ line }) => line));
  return {
    /** For planners and the runner. The part of a brain that a viewer sees has no lines. */
    linesOf,
    linesFor: (reader: Who) => shownTo(reader, linesOf(unfiltered(reader.brain))),
    append(anyBrain: Brain, line: Line): LogAppend[] {
      const brain = unfiltered(anyBrain);
      // The time, but after every line known here, even one from a copy whose clock is ahead.
      const order = Math.max(brain.now(), (entriesOf(brain).at(-1)?.order ?? 0) + 1);
      const path = `${FOLDER}/${name}.${brain.copy.id}.jsonl`;
      return [{ path, records: [{ version: 1, ...line, order }] }];
    },
  };
}
