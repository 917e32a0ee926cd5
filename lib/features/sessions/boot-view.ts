import { z } from 'zod';
import type { View } from '@/lib/access/feature';
import { bootModes } from '@/lib/contract/actions/constitution';
import { parseInput } from '@/lib/contract/parse';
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

export const bootView: View<'boot'> = ({ brain, viewer, query }) => {
  // A plus in a query string reads as a space.
  const level = query.get('level')?.replace(' ', '+');
  return boot(
    { brain, viewer },
    parseInput(bootRequestSchema, { ...Object.fromEntries(query), level }),
  ).report;
};
