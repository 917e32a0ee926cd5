import { findCredentials } from '@/lib/base/secrets/credentials';
import { maskText } from '@/lib/base/secrets/mask';
import { parseYaml } from '@/lib/base/yaml/parse';
import { toData } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from './brain';
import { toClaim, type Claim } from './claim';
import { doubtsAbout } from './claim-terms';
import { perFile } from './derive';
import { warning } from './documents';
import { stem, YAML_FILE } from './paths';
import type { RecordKind } from './record-kind';
import { lineOfKey, recordOf } from './records';
import type { Row } from './row';
import { searchWords } from './selected-list';

export const claimInFile = perFile((file) => {
  const { row, diagnostics } = recordOf(file);
  const doubts = doubtsAbout(row, 'local').map(({ key, message }) =>
    warning('invalid_claim', message, file.path, lineOfKey(file, key)),
  );
  const claim = Object.keys(row).length > 0 ? toClaim(row, file.path) : undefined;
  return { claim, diagnostics: [...diagnostics, ...doubts] };
});

export const claimFileKind: RecordKind = {
  table: 'claim_files',
  // A new version drops the triggers that `claim-table.ts` puts on this table, so make those again too.
  version: 2,
  schema: `CREATE TABLE claim_files (id TEXT PRIMARY KEY, path, claim, row, data, savedAt, isTroubled, words);
    CREATE INDEX claim_files_by_claim ON claim_files (claim);
    CREATE INDEX claim_files_troubled ON claim_files (path) WHERE isTroubled`,
  folders: ['claims'],
  names: YAML_FILE,
  read(files) {
    const file = files.at(-1);
    if (!file) return undefined;
    const { claim, diagnostics } = claimInFile(file);
    const hasFault =
      file.encoding.damage || /^<{7} /m.test(file.text) || findCredentials(file.text).length > 0;
    return {
      path: file.path,
      claim: claim?.id ?? null,
      row: JSON.stringify(claim?.row ?? {}),
      // With the nested fields that a row lacks, which may hide the claim.
      data: JSON.stringify(toData(parseYaml(file.text).root) ?? null),
      savedAt: file.modifiedAt,
      isTroubled: Number(!!hasFault || diagnostics.length > 0),
      words: searchWords([file.path, maskText(file.text).slice(0, 4000)]),
    };
  },
};

/** Of two files with one id, the one named after it counts, or else the one opened last. It comes first. */
export function filesOfClaim(brain: Brain, id: string) {
  const sql = 'SELECT path, row, data, savedAt FROM claim_files WHERE claim = ? ORDER BY path DESC';
  const openedAt = (claim: Claim) => claim.openedAt ?? 0;
  const isNamed = ({ path = '' }: Claim) => Number(stem(path) === id);
  return brain
    .select<{ path: string; row: string; data: string; savedAt: number }>('claim_files', sql, id)
    .map((file) => ({ ...file, claim: toClaim(JSON.parse(file.row) as Row, file.path) }))
    .sort((a, b) => isNamed(b.claim) - isNamed(a.claim) || openedAt(b.claim) - openedAt(a.claim));
}

/** The files of claims in which Health has something to report. */
export function troubledClaimFiles(brain: Brain): BrainFile[] {
  return brain
    .select<{ path: string }>(
      'claim_files',
      'SELECT path FROM claim_files WHERE isTroubled ORDER BY path',
    )
    .flatMap(({ path }) => brain.file(path) ?? []);
}
