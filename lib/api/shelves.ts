import { claimShelving } from '@/lib/brain/claim-files';
import { runShelving } from '@/lib/brain/runs/listed-runs';
import type { Shelving } from '@/lib/brain/shelving';
import { proposalShelvings } from '@/lib/features/learning/proposal';

/** Raise it when a summary, or the reading of a record, changes: cached summaries are then made anew. */
export const SUMMARY_VERSION = 4;

export const shelvings: Shelving[] = [runShelving, claimShelving, ...proposalShelvings];
