import { z } from 'zod';
import { plural } from '@/lib/base/text/lines';
import { failed, returned, type Worker } from '../worker';

const idsSchema = z.array(z.string()).default([]);

export const scanPatterns: Worker = async ({ engine }) => {
  const scan = await engine.write({ action: { type: 'scribe.scan' } });
  if (!scan.ok) return failed(`The patterns could not be scanned: ${scan.message}`);
  const proposals = idsSchema.parse(scan.proposals);
  const text =
    proposals.length > 0
      ? `Made ${plural(proposals.length, 'proposal')}.`
      : 'No new pattern has reached its threshold.';
  return returned({ text, proposals });
};
