import { timeProblem } from '@/lib/base/time';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import { parseYaml } from '@/lib/base/yaml/parse';
import { entryOf, get, keysOf, textAt, textsAt } from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import type { BrainFile } from './brain';
import { perFile } from './derive';
import { syntaxDiagnostics, warning } from './documents';
import type { Row } from './row';

/** The keys on which it depends whether a claim or a lock holds, and over what. */
const DECIDING_KEYS = [
  'sess_id',
  'status',
  'scope',
  'opened_at',
  'closed_at',
  'expires_at',
  'ttl_hours',
  'file',
  'filepath',
  'holder',
];
const TIME_KEYS = ['opened_at', 'closed_at', 'expires_at'];

/** A claim or lock file, flattened to the shape of a database row. */
export const recordOf = perFile((file: BrainFile) => {
  const document = parseYaml(file.text);
  const node = get(document.root, 'claim') ?? get(document.root, 'lock') ?? document.root;
  // A key whose indentation was lost stands beside `claim:`, and still belongs to it.
  const entries = [
    ...keysOf(node === document.root ? undefined : document.root),
    ...keysOf(node),
  ].filter(([, entry]) => entry.node !== node);
  const fields = new Map(entries.map(([key, entry]) => [key.toLowerCase(), entry]));
  const row: Row = Object.fromEntries(
    [...fields].map(([key, { node }]) => [
      key,
      textAt(node) ?? (textsAt(node).join(', ') || undefined),
    ]),
  );
  const diagnostics = syntaxDiagnostics(file, document);
  if (fields.size === 0 && diagnostics.length === 0) {
    diagnostics.push(warning('empty_record', say('brain.record-empty'), file.path));
  }
  for (const { message, line } of misspeltKeys(node, DECIDING_KEYS))
    diagnostics.push(warning('misspelt_key', message, file.path, line));
  for (const key of DECIDING_KEYS) {
    const entry = fields.get(key);
    if (entry && keysOf(entry.node).size > 0) {
      const message = say('brain.value-expected', { key });
      diagnostics.push(warning('invalid_record', message, file.path, entry.line));
    }
    const problem = TIME_KEYS.includes(key) && timeProblem(key, row[key]);
    if (problem) diagnostics.push(warning('invalid_time', problem, file.path, entry?.line));
  }
  return { row, diagnostics };
});

/** The line of a key, for a diagnostic. Trees are not kept, since a brain may have many records. */
export function lineOfKey(file: BrainFile, key: string): number | undefined {
  const { root } = parseYaml(file.text);
  return (entryOf(get(root, 'claim'), key) ?? entryOf(root, key))?.line;
}
