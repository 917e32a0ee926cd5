import { join } from 'node:path';
import { Database } from './database';

/** What one copy of a brain keeps outside the brain, in its folder under `COSMOS_HOME`. */
export class Store {
  /** What exists nowhere else. It is only ever migrated. */
  readonly archive: Database;

  constructor(copyFolder: string) {
    this.archive = new Database(join(copyFolder, 'archive.sqlite'));
  }

  poll(): void {
    this.archive.poll();
  }

  close(): void {
    this.archive.close();
  }
}
