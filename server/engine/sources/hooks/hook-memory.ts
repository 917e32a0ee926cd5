import { rmSync } from 'node:fs';
import { computed, signal } from '@preact/signals-core';
import { z } from 'zod';
import { warning } from '@/lib/brain/documents';
import type { PermissionRequest } from '@/lib/brain/live';
import type { Diagnostic } from '@/lib/contract/common';
import type { Database, Table } from '@/server/store/database';
import { attempt, toRefusal } from '@/server/system/faults';
import { readJson } from '@/server/system/read-file';

// All in English: this is SQL.

const WINDOWS = ['CREATE TABLE context_windows (model TEXT PRIMARY KEY, size INTEGER NOT NULL)'];
const REMINDED = ['CREATE TABLE reminded_sessions (session TEXT PRIMARY KEY)'];
const REQUESTS = ['CREATE TABLE permission_requests (id TEXT PRIMARY KEY, request TEXT NOT NULL)'];
const REMIND = 'INSERT OR IGNORE INTO reminded_sessions VALUES (?)';

const oldFileSchema = z.object({
  version: z.literal(1),
  windows: z.array(z.tuple([z.string(), z.number()])),
  reminded: z.array(z.string()),
});

export interface OpenRequest extends PermissionRequest {
  subagent: string | undefined;
  /** It was made before this start, so hooks may have been missed since. */
  isEarlier?: boolean;
}

/** The little that hooks tell which must outlive a restart. */
export class HookMemory {
  /** By model. */
  readonly windows = computed(() => {
    const rows = this.sizes.rows<{ model: string; size: number }>('SELECT * FROM context_windows');
    return new Map(rows.map(({ model, size }) => [model, size]));
  });
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private readonly sizes: Table;
  private readonly reminded: Table;
  private readonly requests: Table;

  /** `oldFile` is where an earlier release kept all this. */
  constructor(archive: Database, oldFile: string) {
    this.sizes = archive.table('context_windows', WINDOWS);
    this.reminded = archive.table('reminded_sessions', REMINDED);
    this.requests = archive.table('permission_requests', REQUESTS);
    const old = readJson(oldFile, oldFileSchema);
    if (!old) return;
    this.stored(() => {
      archive.transaction(() => {
        for (const row of old.windows)
          this.sizes.change('INSERT OR IGNORE INTO context_windows VALUES (?, ?)', ...row);
        for (const session of old.reminded) this.reminded.change(REMIND, session);
      });
      rmSync(oldFile, { force: true });
    });
  }

  noteWindow(model: string, size: number): void {
    // A transcript names the model without a suffix such as "[1m]".
    const name = model.replace(/\[.*\]$/, '');
    if (this.windows.peek().get(name) !== size)
      this.stored(() =>
        this.sizes.change('REPLACE INTO context_windows VALUES (?, ?)', name, size),
      );
  }

  /** True the first time only, whichever process is told. */
  noteReminded(session: string): boolean {
    return this.stored(() => this.reminded.change(REMIND, session)) === 1;
  }

  /** Those that were open when Cosmos stopped, oldest first. Only their terminal can answer them now. */
  earlierRequests(): OpenRequest[] {
    const sql = 'SELECT request FROM permission_requests ORDER BY rowid';
    const read = () =>
      this.requests
        .peek<{ request: string }>(sql)
        .map(({ request }) => JSON.parse(request) as OpenRequest);
    return attempt(read) ?? [];
  }

  /** The text of an edit is left out: it can no longer be allowed after a restart. */
  noteRequest(request: OpenRequest): void {
    const { id, permission } = request;
    const kept = permission.edits
      ? { ...permission, detail: permission.target, gap: 'lost' }
      : permission;
    const row = JSON.stringify({ ...request, permission: kept, held: false, isEarlier: true });
    this.stored(() =>
      this.requests.change('INSERT INTO permission_requests VALUES (?, ?)', id, row),
    );
  }

  forgetRequest(id: string): void {
    this.stored(() => this.requests.change('DELETE FROM permission_requests WHERE id = ?', id));
  }

  /** A hook must be answered even when the disk is full. */
  private stored<T>(write: () => T): T | undefined {
    try {
      this.trouble.value = undefined;
      return write();
    } catch (error) {
      this.trouble.value = warning('hooks_unsaved', toRefusal(error).text);
      return undefined;
    }
  }
}
