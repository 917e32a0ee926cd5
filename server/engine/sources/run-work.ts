import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BranchPlace, FolderRecord, RunWork, WorkChange } from '@/lib/brain/run-work';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { changesSchema, committedWorkSchema, folderContentsSchema } from '@/lib/contract/work';
import type { Landing } from '@/server/git/landing';
import type { Database, Table } from '@/server/store/database';
import { whenReady } from '../pending';
import { BranchTips } from './branch-tips';

// All in English: this is SQL.

const COMMITS = [
  `CREATE TABLE run_commits (run TEXT NOT NULL, token INTEGER, work TEXT NOT NULL, changes TEXT);
   CREATE INDEX run_commits_by_run ON run_commits (run)`,
];
const MOVED = ['CREATE TABLE moved_diffs (path TEXT PRIMARY KEY, text TEXT NOT NULL)'];
const FOLDERS = [
  `CREATE TABLE kept_folders (folder TEXT PRIMARY KEY, contents TEXT NOT NULL,
     discarding INTEGER NOT NULL DEFAULT 0)`,
];

async function showInFileManager(folder: string): Promise<void> {
  try {
    const { default: open } = await import('open');
    await open(folder);
  } catch {
    throw new Refusal('unavailable', say('folders.no-file-manager', { folder }));
  }
}

export class StoredRunWork implements RunWork {
  readonly branches = new BranchTips();
  private readonly commitRows: Table;
  private readonly movedRows: Table;
  private readonly folderRows: Table;

  constructor(
    private readonly archive: Database,
    private readonly copyFolder: string,
  ) {
    this.commitRows = archive.table('run_commits', COMMITS);
    this.movedRows = archive.table('moved_diffs', MOVED);
    this.folderRows = archive.table('kept_folders', FOLDERS);
  }

  tip = (place: BranchPlace) => this.branches.tip(place);
  changesAtTip = (place: BranchPlace) => this.branches.changes(place);
  obstacleTo = (landing: Landing, force: boolean) => this.branches.obstacleTo(landing, force);
  changesAt = this.branches.changesAt.bind(this.branches);
  patchOf = this.branches.patchOf.bind(this.branches);
  warningsOf = this.branches.warningsOf.bind(this.branches);

  folderOf(branch: string) {
    const folder = join(this.copyFolder, 'work-trees', branch.replace(/^cosmos./, ''));
    return existsSync(folder) ? folder : null;
  }

  commits(run: string) {
    return this.commitRows
      .rows<{ work: string }>('SELECT work FROM run_commits WHERE run = ? ORDER BY rowid', run)
      .map(({ work }) => committedWorkSchema.parse(JSON.parse(work)));
  }

  storedChanges(run: string, token?: number) {
    const sql = `SELECT changes FROM run_commits WHERE run = ?1 AND (?2 IS NULL OR token = ?2)
      AND changes IS NOT NULL ORDER BY rowid DESC LIMIT 1`;
    const [row] = this.commitRows.rows<{ changes: string }>(sql, run, token ?? null);
    return row && changesSchema.parse(JSON.parse(row.changes));
  }

  movedDiff(path: string) {
    const sql = 'SELECT text FROM moved_diffs WHERE path = ?';
    return this.movedRows.rows<{ text: string }>(sql, path)[0]?.text;
  }

  folders(): FolderRecord[] {
    return this.folderRows
      .rows<{ contents: string; discarding: number }>('SELECT * FROM kept_folders ORDER BY folder')
      .map(({ contents, discarding }) => ({
        ...folderContentsSchema.parse(JSON.parse(contents)),
        discarding: discarding === 1,
      }));
  }

  async apply(change: WorkChange): Promise<void> {
    if (change.type === 'open') await showInFileManager(change.folder);
    else await whenReady(() => this.store(change));
  }

  store(change: WorkChange): void {
    const { folderRows } = this;
    if (change.type === 'commit') this.addCommit(change);
    else if (change.type === 'move') {
      this.archive.transaction(() => {
        for (const { path, text } of change.diffs)
          this.movedRows.change('REPLACE INTO moved_diffs VALUES (?, ?)', path, text);
      });
    } else if (change.type === 'keep') {
      const row = [change.contents.folder, JSON.stringify(change.contents)];
      folderRows.change('REPLACE INTO kept_folders (folder, contents) VALUES (?, ?)', ...row);
    } else if (change.type === 'discard')
      folderRows.change('UPDATE kept_folders SET discarding = 1 WHERE folder = ?', change.folder);
    else if (change.type === 'forget')
      folderRows.change('DELETE FROM kept_folders WHERE folder = ?', change.folder);
  }

  private addCommit({ run, token, place, work }: Extract<WorkChange, { type: 'commit' }>): void {
    // While this is pending nothing of the write is applied, and it is then planned again.
    const changes = this.branches.changesAt(place, work.commit);
    const row = [run, token ?? null, JSON.stringify(work), JSON.stringify(changes) ?? null];
    this.commitRows.change('INSERT INTO run_commits VALUES (?, ?, ?, ?)', ...row);
    this.branches.poll();
  }
}
