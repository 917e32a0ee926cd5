import { z } from 'zod';
import { say } from '@/lib/contract/message';
import { concluded, failed, type Worker } from '../worker';

const idsSchema = z.array(z.string()).default([]);

export const scanPatterns: Worker = async ({ engine }) => {
  const scan = await engine.write({ action: { type: 'scribe.scan' } });
  if (!scan.ok) return failed(say('runner.pattern-scan-failed', { message: scan.message }));
  const proposals = idsSchema.parse(scan.proposals);
  const text =
    proposals.length > 0
      ? say('runner.proposals-made', {
          count: proposals.length,
        })
      : say('runner.no-new-patterns');
  return concluded(text, { proposals });
};
