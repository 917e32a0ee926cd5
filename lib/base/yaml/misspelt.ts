import { meantBy } from '@/lib/base/text/slips';
import { say } from '@/lib/contract/message';
import { entriesOf, entryOf, type YamlNode } from './tree';

/** The keys that look like a mistake for a known key that the node lacks. Other keys are free. */
export function misspeltKeys(node: YamlNode | undefined, known: readonly string[]) {
  const absent = known.filter((name) => !entryOf(node, name));
  return entriesOf(node).flatMap((entry) => {
    const { key, line } = entry;
    const meant = key && !known.includes(key.toLowerCase()) && meantBy(key, absent);
    if (!meant) return [];
    return {
      entry,
      line,
      message: say('base.misspelt-key', { key, meant }),
    };
  });
}
