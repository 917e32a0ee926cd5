import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import Database from 'libsql';
import { HOUR, iso } from '@/lib/base/time';
import { runLog } from './brain';

export const TEN_YEARS = { runs: 87_600, auditLines: 500_000, proposals: 20_000, claims: 30_000 };
/** At the same pace. It is about the least that fills the first page of every list. */
export const ONE_MONTH = { runs: 730, auditLines: 4167, proposals: 167, claims: 250 };

type Past = typeof TEN_YEARS;

/** The time at a share of the way through a past. */
function timeOf(share: number, { runs }: Past, now: number): number {
  return Math.round(now - (1 - share) * runs * HOUR - 100 * HOUR);
}

function addRuns(dir: string, now: number, past: Past): void {
  for (let index = 0; index < past.runs; index++) {
    const at = timeOf(index / past.runs, past, now);
    const path = `${dir}/ambient/runs/sweep-${iso(at)
      .replace(/[-:]|\..*/g, '')
      .replace('T', '-')}`;
    writeFileSync(`${path}.jsonl`, runLog(index, at));
    writeFileSync(
      `${path}.yml`,
      `version: 1\nrun:\n  workflow: sweep\n  started_at: "${iso(at)}"\n  completed_at: "${iso(at)}"\n  steps: []\n  outcome: success\n`,
    );
  }
}

/** Half were decided, and half expired into the archive. */
function addProposals(dir: string, now: number, past: Past): void {
  for (let index = 0; index < past.proposals; index++) {
    const at = iso(timeOf(index / past.proposals, past, now));
    const text = `proposal:\n  by: agent\n  pattern: Pattern ${index}\n  created_at: ${at}\n  proposes: { file: wiki/notes.md, change: Tidy the notes }\n`;
    if (index % 2) writeFileSync(`${dir}/proposals/archive/p-${index}.yml`, text);
    else
      writeFileSync(
        `${dir}/proposals/p-${index}.yml`,
        `${text}decision: { status: rejected, by: owner, at: "${at}" }\n`,
      );
  }
}

/** Each claim is both a file and a row, as in a brain that moved to the database and kept its files. */
function addClaims(dir: string, now: number, past: Past): void {
  const database = new Database(`${dir}/brain.db`);
  database.exec('BEGIN');
  const insert = database.prepare("INSERT INTO claims VALUES (?, 'work', ?, 'closed', ?, ?)");
  for (let index = 0; index < past.claims; index++) {
    const [id, scope] = [`sess-old-${index}`, `projets/p${index % 50}.md`];
    const at = iso(timeOf(index / past.claims, past, now));
    insert.run(id, scope, 'agent-1', at.slice(0, 19).replace('T', ' '));
    writeFileSync(
      `${dir}/claims/${id}.yml`,
      `sess_id: ${id}\ntype: work\nscope: ${scope}\nstatus: closed\nagent: agent-1\nopened_at: ${at}\n`,
    );
  }
  database.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
}

/** One line in five changed a file. The others are the events of runs. */
export function addAudit(dir: string, now: number, past = TEN_YEARS): void {
  let lines = '';
  for (let index = 0; index < past.auditLines; index++) {
    const path =
      index % 10 ? `wiki/note-${index % 2000}.md` : `claims/sess-old-${index % past.claims}.yml`;
    const what =
      index % 5
        ? {
            action: 'task.signal',
            files: [],
            logs: [`ambient/runs/sweep-${index % past.runs}.jsonl`],
          }
        : { action: 'write', files: [{ path, before: null, after: 'a'.repeat(40) }], logs: [] };
    const [id, at] = [
      index.toString(16).padStart(12, '0'),
      iso(timeOf(index / past.auditLines, past, now)),
    ];
    lines += `${JSON.stringify({ version: 1, id, by: 'agent', at, summary: `Change ${index}`, ...what })}\n`;
    if (index % 10_000 < 9999 && index < past.auditLines - 1) continue;
    appendFileSync(`${dir}/.cosmos/audit.jsonl`, lines);
    lines = '';
  }
}

/** Adds a past of hourly use to a generated brain. */
export function addPast(dir: string, past: Past): void {
  for (const folder of ['ambient/runs', 'proposals/archive', 'claims', '.cosmos'])
    mkdirSync(`${dir}/${folder}`, { recursive: true });
  for (const add of [addRuns, addProposals, addClaims, addAudit]) add(dir, Date.now(), past);
}

/** Adds 100,000 files that git ignores, and 200 links to `outside`. */
export function addBulk(dir: string, outside: string): void {
  writeFileSync(`${dir}/.gitignore`, 'agents/\nenv/\n');
  for (let folder = 0; folder < 2000; folder++) {
    const path = `${dir}/projets/app/env/lib/package-${folder}`;
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < 50; file++) writeFileSync(`${path}/m${file}.py`, 'pass\n');
  }
  for (let link = 0; link < 200; link++) symlinkSync(outside, `${dir}/projets/link-${link}`);
}
