import { countLines } from '@/lib/base/text/lines';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { findCredentials } from './credentials';
import { countMasks } from './mask';

/** Credentials that `before` holds already may stay: refusing them would freeze the file. */
export function checkSecrets(where: Text, text: string, before = ''): void {
  const found = findCredentials(text).find(({ value }) => !before.includes(value));
  if (found) {
    const line = countLines(text.slice(0, found.start + 1));
    throw new Refusal(
      'secret_detected',
      say('base.credential-refused', { where, line, name: found.name }),
    );
  }
  if (countMasks(text) > countMasks(before)) throw invalid('base.unknown-mask', { where });
}
