import type { BrainFile } from './brain';
import type { Shelf, Summary } from './shelf';

/** How the engine settles the records of a shelf. */
export interface Shelving<T extends Summary = Summary, Survey = unknown> extends Shelf<T, Survey> {
  /** What follows the id in the names of one record's files. The empty ending, last, is a folder. */
  endings: readonly string[];
  /**
   * Gets one file for each ending, where there is one, and may depend on nothing else. Undefined
   * for a record that has not ended, or that has something to report.
   */
  summarise(files: (BrainFile | undefined)[]): T | undefined;
}
