export type Row = Readonly<Record<string, string | undefined>>;

/** Columns that the read gate adds to the rows that it gives a fork. No real column has a colon. */
export const HIDDEN = 'cosmos:hidden';
export const FROM_FILE = 'cosmos:file';

/** The column that names the Dolt branch from which another machine's row was read. */
export const ON_BRANCH = 'cosmos:branch';
