import { z } from 'zod';
import type { ViewRequest } from '@/lib/access/view';
import { bootModes } from '@/lib/contract/actions/constitution';
import type { Translatable } from '@/lib/contract/message';
import { parseInput } from '@/lib/contract/parse';
import type { Boot } from '@/lib/contract/views/health';
import { boot } from './boot';

export const bootRequestSchema = z.object({
  session: z
    .string()
    .optional()
    .describe('The manifest to boot. Default: explore in CORTEX 3, else navigate.'),
  project: z.string().optional().describe('Fills {project} in Layer 2.'),
  level: z
    .enum(bootModes)
    .default('FULL')
    .describe('The most to load: all, L0 and L1, base L1 alone, or L0 alone.'),
});

export function bootView({ brain, viewer, query }: ViewRequest): Translatable<Boot> {
  // A plus in a query string reads as a space.
  const level = query.get('level')?.replace(' ', '+');
  return boot(
    { brain, viewer },
    parseInput(bootRequestSchema, { ...Object.fromEntries(query), level }),
  ).report;
}
