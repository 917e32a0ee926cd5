import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { batch, signal } from '@preact/signals-core';
import { NO_DATABASE, type Database } from '@/lib/brain/database';
import type { ClaimWrite } from '@/lib/brain/plan';
import type { Row } from '@/lib/brain/row';
import type { Diagnostic } from '@/lib/contract/common';
import { Rounds } from '@/server/system/rounds';
import { keepUnchanged, type ClaimStore } from './claim-store';
import { ClaimTable } from './claim-table';
import type { DoltAddress } from './database-settings';
import { describeTrouble, DoltConnection } from './dolt-connection';
import { DoltReader } from './dolt-reader';
import { writeToDolt } from './dolt-write';

const POLL_MS = 800;
const CHUNK = 400;
/** The longest that a slow server holds up a start, or a write that may not be about claims at all. */
const PATIENCE_MS = 1500;

/** Follows a Dolt server, or any other that speaks MySQL's protocol. It sends no news, so it is polled. */
export class DoltSource implements ClaimStore {
  readonly data;
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private reader: DoltReader | undefined;
  private readonly looks = new Rounds(() => this.look().then(() => POLL_MS));
  private copied: readonly Row[] | undefined;

  constructor(
    private readonly address: DoltAddress,
    private readonly claims: ClaimTable,
  ) {
    const store = { kind: 'dolt', branch: address.database.split('/')[1] } as const;
    this.data = signal<Database>({ ...NO_DATABASE, store, stale: true });
  }

  async refresh(): Promise<void> {
    const look = this.looks.wake();
    const patience = this.trouble.peek() ? PATIENCE_MS / 10 : PATIENCE_MS;
    await Promise.race([look, sleep(patience, undefined, { ref: false })]);
  }

  async write(change: ClaimWrite): Promise<void> {
    try {
      await writeToDolt(this.address, change);
    } finally {
      await this.refresh();
    }
  }

  close(): void {
    this.hangUp();
    // A look that is under way may still connect.
    void this.looks.stop().then(() => this.hangUp());
  }

  private async look(): Promise<void> {
    const known = this.data.peek();
    try {
      this.reader ??= new DoltReader(await DoltConnection.open(this.address));
      const { claims, ...tables } = await this.reader.read();
      await this.copy(claims);
      this.publish(keepUnchanged(known, { ...known, ...tables, stale: false }), undefined);
    } catch (error) {
      this.hangUp();
      this.publish(known.stale ? known : { ...known, stale: true }, describeTrouble(error));
    }
  }

  /** A row that has not changed is the same object. */
  private async copy(rows: readonly Row[]): Promise<void> {
    if (rows === this.copied) return;
    const known = new Set(this.copied);
    const keyOf = (row: Row) => row.sess_id ?? '';
    const changed = rows.filter((row) => !known.has(row));
    for (let at = 0; at < changed.length && !this.looks.isStopped; at += CHUNK) {
      this.claims.put(changed.slice(at, at + CHUNK).map((row) => [keyOf(row), row]));
      if (at + CHUNK < changed.length) await nextTurn();
    }
    if (!this.looks.isStopped) this.claims.keepOnly(rows.map(keyOf));
    this.copied = rows;
  }

  private publish(data: Database, trouble: Diagnostic | undefined): void {
    batch(() => {
      this.data.value = data;
      if (String(trouble?.message) !== String(this.trouble.peek()?.message))
        this.trouble.value = trouble;
    });
  }

  private hangUp(): void {
    this.reader?.connection.close();
    this.reader = undefined;
  }
}
