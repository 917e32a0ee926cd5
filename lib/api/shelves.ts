import { claimShelving } from '@/lib/brain/claim-files';
import type { Shelving } from '@/lib/brain/shelving';

/** Raise it when a summary, or the reading of a record, changes: cached summaries are then made anew. */
export const SUMMARY_VERSION = 4;

export const shelvings: Shelving[] = [claimShelving];
