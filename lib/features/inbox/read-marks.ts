import { z } from 'zod';
import type { Reader } from '@/lib/access/viewer';
import { ledger } from '@/lib/brain/ledger';

export const readMarks = ledger(
  'read',
  z.object({ user: z.string(), ids: z.array(z.string()) }),
  ({ viewer }: Reader, lines) => lines.filter(({ user }) => user === viewer.id),
);

export const readIds = (reader: Reader) =>
  new Set(readMarks.linesFor(reader).flatMap(({ ids }) => ids));
