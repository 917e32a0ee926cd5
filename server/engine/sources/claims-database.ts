import { computed, signal } from '@preact/signals-core';
import { NO_DATABASE, type Database } from '@/lib/brain/database';
import type { ClaimWrite } from '@/lib/brain/plan';
import type { Diagnostic } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import type { Text } from '@/lib/contract/message';
import { revisionOf } from '../files/disk-file';
import type { ClaimStore } from './claim-store';
import { ClaimTable } from './claim-table';
import { DOLT_FOLDER, SETTINGS_FILES, type DatabaseSettings } from './database-settings';
import { DoltSource } from './dolt-source';
import { SqliteSource } from './sqlite-source';

/** An editor empties a file before it fills it. */
const DEBOUNCE_MS = 100;

function unusableStore(problem: Text): ClaimStore {
  return {
    data: signal<Database>({ ...NO_DATABASE, store: { kind: 'dolt' }, stale: true }),
    trouble: signal<Diagnostic>({ code: 'database_settings', severity: 'error', message: problem }),
    refresh: async () => {},
    write: () => Promise.reject(new Refusal('unavailable', problem)),
    close() {},
  };
}

/** The database that the brain's settings name. When they change, it moves to the new one. */
export class ClaimsDatabase implements ClaimStore {
  private readonly store = signal<ClaimStore | undefined>(undefined);
  readonly data = computed(() => this.store.value?.data.value ?? NO_DATABASE);
  readonly trouble = computed(() => this.store.value?.trouble.value);
  private settingsInUse = '';
  private debounce: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly root: string,
    readonly table: ClaimTable,
    private readonly readSettings: () => DatabaseSettings,
  ) {}

  async refresh(): Promise<void> {
    if (!this.closed) await this.current().refresh();
  }

  notice(path: string): boolean {
    if (SETTINGS_FILES.includes(path) || path === DOLT_FOLDER) {
      clearTimeout(this.debounce);
      this.debounce = setTimeout(() => void this.refresh(), DEBOUNCE_MS).unref();
    }
    return this.store.peek()?.notice?.(path) ?? false;
  }

  write(change: ClaimWrite): Promise<void> {
    return (this.store.peek() ?? this.current()).write(change);
  }

  /** For when the store has lost its copy of the rows. */
  readAgain(): Promise<void> {
    this.settingsInUse = '';
    return this.refresh();
  }

  close(): void {
    this.closed = true;
    this.table.close();
    clearTimeout(this.debounce);
    this.store.peek()?.close();
  }

  private current(): ClaimStore {
    const settings = this.readSettings();
    const known = this.store.peek();
    if (known && JSON.stringify(settings) === this.settingsInUse) return known;
    known?.close();
    this.settingsInUse = JSON.stringify(settings);
    // A hash, since the settings may hold a password.
    this.table.use(revisionOf(Buffer.from(this.settingsInUse)));
    return (this.store.value = this.open(settings));
  }

  private open(settings: DatabaseSettings): ClaimStore {
    if (settings.backend === 'sqlite')
      return new SqliteSource(this.root, settings.path, this.table);
    if (settings.backend === 'dolt') return new DoltSource(settings.address, this.table);
    return unusableStore(settings.problem);
  }
}
