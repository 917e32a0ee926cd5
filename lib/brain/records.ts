import { parseYaml } from '@/lib/base/yaml/parse';
import { get, keysOf, textAt, textsAt } from '@/lib/base/yaml/tree';
import type { BrainFile, Row } from './brain';
import { perFile } from './derive';
import { syntaxDiagnostics, warning } from './documents';

/** A claim or lock file, flattened to the shape of a database row. */
export const recordOf = perFile((file: BrainFile) => {
  const document = parseYaml(file.text);
  const fields = keysOf(get(document.root, 'claim') ?? document.root);
  const row: Row = Object.fromEntries(
    [...fields].map(([key, { node }]) => [
      key.toLowerCase(),
      textAt(node) ?? (textsAt(node).join(', ') || undefined),
    ]),
  );
  const diagnostics = syntaxDiagnostics(file, document);
  if (fields.size === 0 && diagnostics.length === 0) {
    diagnostics.push(
      warning('empty_record', 'This file has no fields. Fill it in or delete it.', file.path),
    );
  }
  return { row, diagnostics };
});

/** Columns that the read gate adds to the rows that it gives a fork. No real column has a colon. */
export const HIDDEN = 'cosmos:hidden';
export const FROM_FILE = 'cosmos:file';
