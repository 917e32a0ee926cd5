/** Raise it when a summary changes: cached summaries are then made anew. */
export const SUMMARY_VERSION = 4;
