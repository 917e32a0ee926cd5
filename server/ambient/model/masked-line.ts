import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';

const LONGEST_LINE = 1000;

/** Text as an action takes it. Masking comes first, since half a secret is no longer recognised. */
export function maskedLine(text: string): string {
  return truncate(redact(text).replace(/\s+/g, ' ').trim(), LONGEST_LINE);
}
