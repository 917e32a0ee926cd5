import { changeRecordSchema, type ChangedFile, type ChangeRecord } from '@/lib/brain/change';
import { Refusal } from '@/lib/contract/errors';
import { AUDIT_FILE } from '../history/audit-log';
import type { HistoryRepository } from '../history/history-repository';
import { branchAt, commitChange, saveVersions, withoutCredentials } from './history-versions';
import { readIfThere, type WriteAheadLog } from './write-ahead-log';

function changeOn(line: string): ChangeRecord | undefined {
  try {
    const change = changeRecordSchema.parse(JSON.parse(line));
    return change.files.length > 0 || change.tier ? change : undefined;
  } catch {
    return undefined;
  }
}

function versionsOf(repository: HistoryRepository, file: ChangedFile) {
  const read = (blob: string | null) => {
    try {
      return blob === null ? undefined : repository.readVersion(blob);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  };
  return { before: read(file.before), after: read(file.after) };
}

function holdsCredential(repository: HistoryRepository, file: ChangedFile): boolean {
  const versions = versionsOf(repository, file);
  const { before, after } = withoutCredentials(versions);
  return before !== versions.before || after !== versions.after;
}

/** Stores each change again. Returns the audit log's new lines and the last commit. */
function storeAgain(repository: HistoryRepository, lines: string[]) {
  let head: string | undefined;
  const rewritten = lines.map((line) => {
    const change = changeOn(line);
    if (!change) return line;
    const saved = change.files.map((file) => ({
      ...file,
      ...saveVersions(repository, versionsOf(repository, file)),
    }));
    head = commitChange(repository, { ...change, files: saved }, head);
    // A version that was lost stays lost. Null would say that there was no such file.
    const files = change.files.map((file, index) => ({
      ...file,
      before: saved[index]?.before ?? file.before,
      after: saved[index]?.after ?? file.after,
    }));
    return JSON.stringify({ ...change, files });
  });
  return { rewritten, head };
}

/**
 * Earlier releases stored credentials in the history. This takes them out, once, and keeps every
 * change. The old objects go last, so after a crash it is simply done again.
 */
export function scrubHistory(
  root: string,
  repository: HistoryRepository,
  writeAhead: WriteAheadLog,
): void {
  const state = repository.scrubState();
  if (state === 'done') return;
  const lines = (readIfThere(`${root}/${AUDIT_FILE}`)?.toString() ?? '').split('\n');
  const isTainted = (line: string) =>
    changeOn(line)?.files.some((file) => holdsCredential(repository, file));
  if (state === 'begun' || lines.some(isTainted)) {
    repository.setScrubState('begun');
    repository.keepOnlyWhatIsStoredBy(() => {
      const { rewritten, head } = storeAgain(repository, lines);
      // The empty first line moves every other, which tells whoever follows the log to read it anew.
      const audit = { path: AUDIT_FILE, bytes: Buffer.from(['', ...rewritten].join('\n')) };
      writeAhead.apply({ files: [audit, ...(head ? [branchAt(head)] : [])], logs: [] });
    });
  }
  repository.setScrubState('done');
}
