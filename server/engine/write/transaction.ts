import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { classOfName } from '@/lib/access/classes';
import { isUndoable } from '@/lib/api/preview';
import { maskText } from '@/lib/base/secrets/mask';
import { encode, plainUtf8 } from '@/lib/base/text/encoding';
import { iso } from '@/lib/base/time';
import type { ChangeRecord } from '@/lib/brain/change';
import { folderOf } from '@/lib/brain/paths';
import { summaryOf, type FileEdit, type Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { mapText, say, type Translatable } from '@/lib/contract/message';
import { withMessages } from '@/lib/contract/stored-messages';
import type { WriteSuccess } from '@/lib/contract/write';
import { withoutLinks } from '@/server/system/paths';
import { revisionOf } from '../files/disk-file';
import { AUDIT_FILE } from '../history/audit-log';
import type { LiveBrain } from '../live-brain';
import { branchAt, commitChange, saveVersions } from './history-versions';
import { readIfThere, type Transaction } from './write-ahead-log';

export interface Author {
  by: string;
  action: string;
  retry?: { key: string; request: string };
}

/** The disk is ahead of the index at these paths, so the plan was made on old facts. */
export class Outdated extends Error {
  constructor(readonly paths: string[]) {
    // In English: the writer catches it, and nobody sees it.
    super('The index is behind the disk.');
  }
}

function realPathOf(brain: LiveBrain, path: string): string {
  if (brain.index.rootOf(path) !== brain.root) {
    throw new Refusal('forbidden', say('engine.programme-write-refused', { path }));
  }
  const realPath = brain.resolve(path) ?? path;
  let existing = realPath;
  while (existing !== '' && !existsSync(`${brain.root}/${existing}`)) existing = folderOf(existing);
  const expected = [brain.root, existing].filter(Boolean).join('/');
  if (withoutLinks(expected) !== expected) throw new Outdated([existing]);
  return realPath;
}

function readEdit(brain: LiveBrain, edit: FileEdit) {
  const file = brain.file(edit.path);
  const realPath = realPathOf(brain, file?.path ?? edit.path);
  const before = readIfThere(`${brain.root}/${realPath}`);
  if ((before && revisionOf(before)) !== file?.revision) throw new Outdated([edit.path]);
  const after =
    edit.text === null
      ? undefined
      : encode(edit.text, edit.encoding ?? file?.encoding ?? plainUtf8);
  return { ...edit, realPath, before, after, pathClass: classOfName(realPath) };
}

function jsonLines(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(withMessages(record))}\n`).join('');
}

/** Turns a plan into bytes, with its history commit and its audit record among them. */
export function prepare(brain: LiveBrain, plan: Plan, { by, action, retry }: Author) {
  const all = (plan.edits ?? []).map((edit) => readEdit(brain, edit));
  const edits = all.filter(({ before, after }) =>
    before && after ? !before.equals(after) : before !== after,
  );
  const appends = (plan.appends ?? []).filter(({ records }) => records.length > 0);
  // Git may have put another version of a log in place since the plan read it.
  const replaced = appends.map(({ path }) => path).filter((path) => !brain.copy.isCurrent(path));
  if (replaced.length > 0) throw new Outdated(replaced);
  const isEmpty = edits.length === 0 && appends.length === 0 && !plan.claim;
  const id = randomBytes(6).toString('hex');
  const first = all.find(({ pathClass }) => pathClass !== 'secret' && pathClass !== 'ledger');
  const result: Translatable<WriteSuccess> = {
    ok: true,
    change: isEmpty ? null : id,
    summary: summaryOf(plan, !isEmpty),
    undoable: !isEmpty && isUndoable(plan),
    path: first?.path,
    revision: first?.after && revisionOf(first.after),
    ...plan.result,
  };
  if (isEmpty) return { result };

  const { repository } = brain.audit;

  const ledgers = edits.filter(({ pathClass }) => pathClass === 'ledger');
  const record: ChangeRecord = {
    version: 1,
    id,
    by,
    at: iso(brain.now()),
    action,
    summary: mapText(plan.summary, maskText),
    files: edits
      .filter(({ pathClass }) => pathClass !== 'secret' && pathClass !== 'ledger')
      .map(({ path, before, after, privileged }) => ({
        path,
        ...saveVersions(repository, { before, after }),
        declared: privileged,
      })),
    logs: [...appends, ...ledgers].map(({ path }) => path),
    tier: plan.tier,
    undoes: plan.undoes,
    retry: retry && !plan.refusal ? { ...retry, result } : undefined,
  };
  const transaction: Transaction = {
    files: edits.map(({ realPath, after, pathClass }) => ({
      path: realPath,
      bytes: after ?? null,
      mode: pathClass === 'secret' ? 0o600 : undefined,
    })),
    logs: [
      ...appends.map(({ path, records }) => ({
        path: realPathOf(brain, path),
        text: jsonLines(records),
      })),
      { path: AUDIT_FILE, text: jsonLines([record]) },
    ],
  };
  if (record.files.length > 0 || record.tier) {
    transaction.files.push(branchAt(commitChange(repository, record, repository.head())));
  }
  return { result, transaction };
}
