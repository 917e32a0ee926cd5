import { claimFileKind } from '@/lib/brain/claim-files';
import { proposalKind } from '@/lib/brain/proposals/proposal-kind';
import type { RecordKind } from '@/lib/brain/record-kind';
import { runKind } from '@/lib/brain/runs/run-kind';

export const recordKinds: RecordKind[] = [claimFileKind, runKind, proposalKind];
