import { countLines } from '@/lib/base/text/lines';
import { Refusal } from '@/lib/contract/errors';
import { findCredentials } from './credentials';
import { countMasks } from './mask';

/** Credentials that `before` holds already may stay: refusing them would freeze the file. */
export function checkSecrets(where: string, text: string, before = ''): void {
  const found = findCredentials(text).find(({ value }) => !before.includes(value));
  if (found) {
    const line = countLines(text.slice(0, found.start + 1));
    throw new Refusal(
      'secret_detected',
      `${where}, line ${line}, holds what looks like a real ${found.name}, so nothing was written. Keep it in MYSECRETS and refer to it by name.`,
    );
  }
  if (countMasks(text) > countMasks(before)) {
    throw new Refusal(
      'invalid',
      `${where} holds a mask that stands for no credential of this file. Remove it.`,
    );
  }
}
