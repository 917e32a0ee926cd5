import { z } from 'zod';
import { attemptReportSchema } from '../trial';
import { action } from './action';

export const MOST_REPEATS = 10;

const proposal = z.string();

export const trialActions = [
  action('trial.start', {
    proposal,
    budget: z.number().positive().max(100_000).describe('In dollars.'),
    repeats: z.number().int().min(1).max(MOST_REPEATS).optional(),
    notBefore: z.iso.datetime({ offset: true }).optional(),
  }).describe('Does landed jobs again, with and without a proposal. See brain://trials/{id}.'),
  action('trial.cancel', { proposal }),
  action('trial.report', {
    trial: z.string(),
    number: z.number().int().min(0),
    report: attemptReportSchema,
    begins: z.boolean().optional(),
    wait: z.object({ until: z.number().optional() }).optional(),
  }),
] as const;
